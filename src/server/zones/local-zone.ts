// One world among those of a `Zones`. Both ends of its transfers are in this process, so each is done in one go.

import type { Point } from '../../../bindings/index.ts';
import type { Lobby } from '../world/lobby.ts';
import type { Player } from '../world/types.ts';
import type { World } from '../world/world.ts';
import { admissionOf, askToAccept, fail, readTransfer } from './transfer.ts';
import type { LocalZone, TransferResult, ZoneHooks } from './types.ts';

export interface ZoneEntry<State extends object> {
  readonly name: string;
  readonly world: World<State>;
  readonly lobby: Lobby<State>;
  readonly hooks: ZoneHooks<State>;
}

const ZONE_CLOSED = 'the zone has closed';

export class HostedWorld<State extends object> implements LocalZone<State> {
  readonly #entry: ZoneEntry<State>;
  readonly #entries: Map<string, ZoneEntry<State>>;
  readonly #report: (error: unknown) => void;
  /** Those for whom a transfer is under way or done. */
  readonly #leaving = new WeakSet<Player<State>>();

  /** It lists itself in `entries`, until it or its world closes. */
  constructor(entry: ZoneEntry<State>, entries: Map<string, ZoneEntry<State>>, report: (error: unknown) => void) {
    this.#entry = entry;
    this.#entries = entries;
    this.#report = report;
    entries.set(entry.name, entry);
    entry.lobby.setZoneName(entry.name);
    entry.lobby.onClose = () => this.#unlist();
  }

  get name(): string {
    return this.#entry.name;
  }

  get world(): World<State> {
    return this.#entry.world;
  }

  async transfer(player: Player<State>, zone: string, to: Point): Promise<TransferResult> {
    const point = readTransfer(this.#entry, player, zone, to);
    if (this.#leaving.has(player)) return { moved: false, reason: 'already-leaving' };
    this.#leaving.add(player);
    try {
      return this.#send(player, zone, point);
    } finally {
      if (!player.entity.isRemoved) this.#leaving.delete(player);
    }
  }

  async close(): Promise<void> {
    if (!this.#isOpen(this.#entry)) return;
    this.#unlist();
    this.#entry.lobby.evict(ZONE_CLOSED);
  }

  /** Every hook and listener may close either zone or remove the player, so both are looked at again after each. */
  #send(player: Player<State>, zone: string, to: Point): TransferResult {
    const origin = this.#entry;
    const target = this.#entries.get(zone);
    if (player.entity.isRemoved) return fail(player, zone, 'not-connected');
    if (!target || !this.#isOpen(origin)) return fail(player, zone, 'zone-down');
    const answer = this.#prepare(target, player, to);
    if (answer !== true) return fail(player, zone, answer);
    const carried = player.entity.isRemoved ? undefined : origin.hooks.carry?.(player);
    // Saves of two moments can each hold the player. The one that is being played wins.
    target.lobby.players.get(player.token)?.kick('replaced by a newer connection');
    if (player.entity.isRemoved) return fail(player, zone, 'not-connected');
    if (!this.#isOpen(target)) return fail(player, zone, 'zone-down');

    const admission = admissionOf(origin.lobby, player, carried);
    const pending = origin.lobby.depart(player);
    if (this.#isOpen(target)) {
      target.lobby.admit('Zone.transfer', { ...admission, ...to }, pending);
      return { moved: true };
    }
    if (this.#isOpen(origin)) return fail(origin.lobby.admit('Zone.transfer', admission, pending), zone, 'zone-down');
    pending.client?.channel.drop(ZONE_CLOSED);
    return { moved: false, reason: 'zone-down' };
  }

  #prepare(target: ZoneEntry<State>, { entity, data }: Player<State>, to: Point): true | string {
    try {
      return askToAccept('Zones.host', target.hooks, { ...to, from: this.name, state: entity.state, data });
    } catch (error) {
      this.#report(error);
      return 'zone-down';
    }
  }

  #isOpen(entry: ZoneEntry<State>): boolean {
    return this.#entries.get(entry.name) === entry;
  }

  #unlist(): void {
    const { name, lobby } = this.#entry;
    this.#entries.delete(name);
    lobby.setZoneName(undefined);
    lobby.onClose = undefined;
  }
}
