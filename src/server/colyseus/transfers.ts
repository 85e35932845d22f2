// Both ends of a transfer. The sender prepares it while the player is still in its world, so that most failures disturb
// nothing. Only then does it take the player out, hand over a copy, and send the client after it.

import { setTimeout as delay } from 'node:timers/promises';
import type { Presence } from '@colyseus/core';
import type { Point } from '../../../bindings/index.ts';
import { DEPART_CODE, FORWARD_CODE } from '../../protocol/zones.ts';
import type { Lobby } from '../world/lobby.ts';
import { lobbyOf } from '../world/lobby-of.ts';
import type { Player } from '../world/types.ts';
import type { World } from '../world/world.ts';
import { askToAccept, fail } from '../zones/transfer.ts';
import type { Arrival, TransferResult } from '../zones/types.ts';
import { colyseus } from './core.ts';
import { Handovers } from './handovers.ts';
import type { Lease } from './lease.ts';
import type { ZoneLink, ZoneLinks } from './link.ts';
import { decodePayload, encodePayload, type Payload, pack } from './payload.ts';
import { Peers, type Verdict, type ZoneCalls } from './peers.ts';
import type { ZoneSettings } from './settings.ts';

interface TransferRequest<State> {
  player: Player<State>;
  link: ZoneLink;
  zone: string;
  to: Point;
}

/** The sender should be the one to give up, and the receiver only takes a player whose sender is gone. */
const RECEIVER_TIMEOUT_FACTOR = 2;
/** A lease also lapses while the process is stalled, and is then renewed at once. */
const RENEWAL_WAIT_MS = 2000;

export class Transfers<State extends object> implements ZoneCalls {
  readonly handovers: Handovers;
  readonly #world: World<State>;
  readonly #lobby: Lobby<State>;
  readonly #settings: ZoneSettings<State>;
  readonly #peers: Peers;
  readonly #lease: Lease;
  readonly #links: ZoneLinks;

  constructor(world: World<State>, settings: ZoneSettings<State>, presence: Presence, lease: Lease, links: ZoneLinks) {
    this.#peers = new Peers(settings.namespace);
    this.handovers = new Handovers(presence, this.#peers);
    this.#world = world;
    this.#lobby = lobbyOf('hostZone', world);
    this.#settings = settings;
    this.#lease = lease;
    this.#links = links;
  }

  async send(transfer: TransferRequest<State>): Promise<TransferResult> {
    const { player, link, zone, to } = transfer;
    // Without its token a client could not claim its player.
    await link.welcomed;
    const arrival: Arrival<State> = { ...to, from: this.#settings.name, state: player.entity.state, data: player.data };
    const answer = await this.#prepare(zone, encodePayload(arrival));
    if ('reason' in answer) return fail(player, zone, answer.reason);
    if (!this.#lease.isHeld) await Promise.race([this.#lease.whenHeld(), delay(RENEWAL_WAIT_MS)]);
    if (!this.#lease.isHeld) {
      // Nobody else knows of the claim, so the answer need not wait for Redis.
      this.handovers.takeClaim(answer.id);
      return fail(player, zone, 'zone-down');
    }
    try {
      // `carry` is not asked about a player that has gone, and may itself send one away.
      const isPresent = (): boolean => link.isOpen && !player.entity.isRemoved;
      const payload = isPresent() && this.#payloadOf(transfer, answer.id);
      if (payload && isPresent()) return this.#dispatch(transfer, payload);
    } catch (error) {
      await this.handovers.takeClaim(answer.id);
      throw error;
    }
    await this.handovers.takeClaim(answer.id);
    return fail(player, zone, 'not-connected');
  }

  /** The receiver's half of `#prepare`. The name is on the wire. */
  knock(text: string): true | string {
    if (this.#lobby.isClosed) return 'zone-down';
    try {
      return askToAccept('hostZone', this.#settings, decodePayload<Arrival<State>>(text));
    } catch (error) {
      colyseus.logger.error(error);
      return 'zone-down';
    }
  }

  expect(payload: string): boolean {
    const { id, from, to, timeoutMs, player } = decodePayload<Payload<State>>(payload);
    const { token } = player;
    const conclude = (isHere: boolean): void => {
      if (isHere) this.#world.admit({ ...player, ...to });
    };
    this.handovers.begin({
      id,
      token,
      otherZone: from,
      isIncoming: true,
      waitMs: RECEIVER_TIMEOUT_FACTOR * timeoutMs,
      conclude,
      giveBack: () => this.#giveBack(token, from),
    });
    return true;
  }

  decided(token: string, id: string): Promise<Verdict> {
    return this.handovers.decided(token, id);
  }

  revoke(token: string, id: string): Promise<boolean> {
    return this.handovers.revoke(token, id);
  }

  #giveBack(token: string, zone: string): void {
    const player = this.#lobby.players.get(token);
    if (!player) return;
    this.#lobby.depart(player);
    this.#links.get(player.context as object)?.close(zone, FORWARD_CODE);
  }

  async #prepare(zone: string, arrival: string): Promise<{ id: string } | { reason: string }> {
    try {
      const answer = await this.#peers.call(zone, 'knock', arrival);
      return answer === true ? { id: await this.handovers.createClaim() } : { reason: answer };
    } catch {
      // Either the zone or the presence did not answer.
      return { reason: 'zone-down' };
    }
  }

  #payloadOf({ player, to }: TransferRequest<State>, id: string): string {
    const { name, transferTimeoutMs } = this.#settings;
    return encodePayload({
      id,
      from: name,
      to,
      timeoutMs: transferTimeoutMs,
      player: pack('Zone.transfer', this.#lobby, this.#settings, player),
    } satisfies Payload<State>);
  }

  #dispatch({ player, link, zone }: TransferRequest<State>, payload: string): Promise<TransferResult> {
    const { id, from, timeoutMs, player: admission } = decodePayload<Payload<State>>(payload);
    return new Promise((resolve, reject) => {
      let failure = 'not-arrived';
      const conclude = (isHere: boolean): void => {
        // If the client has not been sent off yet, its link leads nowhere. But a successor must have the player before the
        // client comes to it, so a fenced zone keeps the link.
        const forward = (): void => link.close(isHere ? from : zone, FORWARD_CODE);
        if (isHere && !this.#lease.isHeld) this.#lease.whenHeld().then(forward);
        else forward();
        try {
          resolve(
            isHere ? fail(this.#lobby.admit('Zone.transfer', admission, pending), zone, failure) : { moved: true },
          );
        } catch (error) {
          reject(error);
        }
      };
      const { token } = admission;
      const handover = this.handovers.begin({
        id,
        token,
        otherZone: zone,
        isIncoming: false,
        waitMs: timeoutMs,
        conclude,
      });
      // Unlike `release`, this keeps nothing for `World.admit`. The client comes by a new link, also if the player comes back.
      const pending = this.#lobby.depart(player);
      pending.client = undefined;
      const giveUp = (): void => {
        failure = 'zone-down';
        this.handovers.settle(handover);
      };
      this.#peers
        .call(zone, 'expect', payload)
        .then((isExpected) => (isExpected ? link.close(zone, DEPART_CODE) : giveUp()), giveUp);
    });
  }
}
