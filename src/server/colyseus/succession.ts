// Moves the players of a host that has lost its name to the host that now has it.
//
// Both rooms have one id, so Colyseus cannot tell them apart, and the call goes to the successor's lease. No claim in Redis
// is needed, since nobody plays at the former host again. The successor has each player before its client is sent over, or
// it would take the client for a new one.

import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { FORWARD_CODE } from '../../protocol/zones.ts';
import type { Lobby } from '../world/lobby.ts';
import type { Admission, Player } from '../world/types.ts';
import { colyseus } from './core.ts';
import type { Lease } from './lease.ts';
import type { ZoneLinks } from './link.ts';
import { decodePayload, encodePayload, pack } from './payload.ts';
import { Recent } from './recent.ts';
import type { ZoneSettings } from './settings.ts';

interface Offer<State> {
  /** Tells a repeated offer from a new one. */
  id: string;
  player: Admission<State>;
}

const REPLACED = 'replaced by a newer connection';
const RETRY_MS = 250;
/** A client chooses the token in its hello, so only this much of it is remembered. */
const KEY_LENGTH = 128;

/** A slice of a string would keep all of it alive. */
const keyOf = (token: string): string => Buffer.from(token.slice(0, KEY_LENGTH)).toString();

export class Succession<State> {
  readonly #lobby: Lobby<State>;
  readonly #settings: ZoneSettings<State>;
  readonly #lease: Lease;
  readonly #links: ZoneLinks;
  /** By token, the id of the offer that brought the player, or '' if its client came first. */
  readonly #arrivals = new Recent<string>();

  constructor(lobby: Lobby<State>, settings: ZoneSettings<State>, lease: Lease, links: ZoneLinks) {
    this.#lobby = lobby;
    this.#settings = settings;
    this.#lease = lease;
    this.#links = links;
  }

  /** A client that has come here has given up any player that it had at a former host. */
  noteHello(token: string): void {
    const key = keyOf(token);
    if (key !== '' && !this.#arrivals.has(key)) this.#arrivals.set(key, '');
  }

  /** The successor's end. Returns whether it has taken the player. */
  adopt(offer: string): boolean {
    const { id, player } = decodePayload<Offer<State>>(offer);
    const key = keyOf(player.token);
    if (!this.#arrivals.has(key)) {
      // The game may have restored the player from a save. The one that is being played wins.
      this.#lobby.players.get(player.token)?.kick(REPLACED);
      this.#lobby.admit('hostZone', player);
      this.#arrivals.set(key, id);
    }
    return this.#arrivals.get(key) === id;
  }

  /** The former host's end. It never rejects, and a player that cannot be sent stays in the world. */
  async sendPlayersOn(): Promise<void> {
    const players = [...this.#lobby.players.values()];
    await Promise.all(players.map((player) => this.#sendOn(player).catch((error) => colyseus.logger.error(error))));
  }

  async #sendOn(player: Player<State>): Promise<void> {
    // A `leave` listener, or `carry` itself, may have removed it.
    const admission = !player.entity.isRemoved && pack('hostZone', this.#lobby, this.#settings, player);
    if (!admission || player.entity.isRemoved) return;
    const offer = encodePayload({ id: randomUUID(), player: admission } satisfies Offer<State>);
    this.#lobby.depart(player);
    const isTaken = await this.#offer(offer);
    this.#links.get(player.context as object)?.close(this.#settings.name, FORWARD_CODE);
    if (isTaken) return;
    // As after any failed transfer, the game hears of the player again, and so can end its session.
    const stayer = this.#lobby.admit('hostZone', admission);
    if (isTaken === false) stayer.kick(REPLACED);
  }

  /** Resolves to undefined if no successor answers. */
  async #offer(offer: string): Promise<boolean | undefined> {
    const end = performance.now() + this.#settings.transferTimeoutMs;
    do {
      try {
        return await this.#lease.offerToSuccessor(offer);
      } catch {
        await delay(RETRY_MS);
      }
    } while (performance.now() < end);
    return undefined;
  }
}
