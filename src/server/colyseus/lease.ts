// A process holds a zone's name by subscribing to a channel. Redis ends a subscription with its connection, so a killed
// process frees the name and a stalled one keeps it, and the presence subscribes again after an outage.
//
// 1. A claimant subscribes before it looks for others, so two cannot both find themselves alone. Of those that see each
//    other, all but the earliest withdraw.
// 2. Just after an outage a living holder has no subscription yet, and looks like a dead one. So a claimant keeps
//    looking for a grace period if the name was never released, or if Redis is too new to know.
// 3. A holder that is cut off for longer than that cannot be told from a dead one, and a claimant gets the name. So a lease
//    lapses, by the holder's own clock, sooner than a grace period can pass. The holder is then fenced: it must not act
//    under the name. Only a look that finds it subscribed, on record, and without a claimant renews the lease.
// 4. A fenced holder that finds a later holder has lost the name. One that is still on record has not. If Redis has lost
//    the record, the holder must be alone for the length of a lease, by when any successor is fenced too.

import { randomInt } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import type { Presence } from '@colyseus/core';
import { colyseus } from './core.ts';

/** The hash of the names that were taken and not released, each with its holder's ticket. */
const HELD = 'wayfield:held';
/** A field of it that no zone can have. It is set once this Redis has been up for a grace period. */
const SETTLED = ':settled';

// Waits are counted in polls and not by the clock, so that time without Redis does not count.
export const POLL_MS = 100;
/** How long to wait for a later claimant to withdraw, before taking it for the holder. */
const RIVAL_POLLS = 10;
/** Twice the longest pause between the Redis client's attempts to reconnect. */
const GRACE_POLLS = 40;
const RETRY_MS = 1000;
/** Shorter than a grace period. */
const LEASE_MS = 3000;

/** Claimants and holders are on a `zone` channel, and only holders are on a `host` channel. */
type Role = 'zone' | 'host';

const prefixOf = (role: Role, address: string) => `wayfield:${role}:${address}:`;

async function ticketsFor(presence: Presence, role: Role, address: string): Promise<number[]> {
  const prefix = prefixOf(role, address);
  // The local presence matches patterns loosely.
  const channels = (await presence.channels(`${prefix}*`)).filter((channel) => channel.startsWith(prefix));
  return channels.map((channel) => Number(channel.slice(prefix.length)));
}

/** Whether some process holds the name, or is about to. */
export async function isLeased(presence: Presence, address: string): Promise<boolean> {
  return (await ticketsFor(presence, 'zone', address)).length > 0;
}

/** After `'unsure'` the lease runs on, or stays lapsed, and another look may soon renew it. */
type Renewal = 'renewed' | 'unsure' | 'lost';

export class Lease {
  readonly #presence: Presence;
  readonly #address: string;
  /** Orders the claimants. A counter in Redis would start again when Redis does, and repeat a holder's ticket. */
  readonly #ticket = Date.now() * 4096 + randomInt(4096);
  /** A presence within the process cannot be cut off. */
  readonly #isLocal: boolean;
  #isTaken = false;
  #heldUntil = -Infinity;
  /** How many looks in a row have found it alone, but not on record. */
  #unrecordedLooks = 0;
  #fence: { lifted: Promise<void>; lift(): void } | undefined;

  constructor(presence: Presence, address: string) {
    this.#presence = presence;
    this.#address = address;
    this.#isLocal = presence instanceof colyseus.LocalPresence;
  }

  /** While this is true, no other process can have the name. */
  get isHeld(): boolean {
    return this.#isTaken && (this.#isLocal || performance.now() < this.#heldUntil);
  }

  /** Resolves at once, or when the lease is next renewed, which may be never. */
  async whenHeld(): Promise<void> {
    if (this.isHeld) return;
    if (!this.#fence) {
      let lift = (): void => {};
      const lifted = new Promise<void>((resolve) => {
        lift = resolve;
      });
      this.#fence = { lifted, lift };
    }
    await this.#fence.lifted;
  }

  /**
   * Resolves to false if another has the name. Call `release` whatever the result. `adopt` answers a former holder's
   * `offerToSuccessor`.
   */
  async take(adopt: (offer: string) => Promise<boolean>): Promise<boolean> {
    const presence = this.#presence;
    await presence.subscribe(this.#channel('zone'), () => {});
    const polls = (await this.#mayHaveAbsentHolder()) ? GRACE_POLLS : 1;
    if (!(await this.#isAloneFor(polls))) return false;
    this.#isTaken = true;
    await colyseus.subscribeIPC(presence, this.#channel('host'), (_method, [offer]) => adopt(offer));
    await this.#record();
    await presence.hset(HELD, SETTLED, 'true');
    return (await this.renew()) !== 'lost';
  }

  /** Rejects if Redis is away. */
  async renew(): Promise<Renewal> {
    const presence = this.#presence;
    // The answer may be held up, and tells only of some moment after this one.
    const askedAt = performance.now();
    const [recorded, tickets, holders] = await Promise.all([
      presence.hget(HELD, this.#address),
      ticketsFor(presence, 'zone', this.#address),
      ticketsFor(presence, 'host', this.#address),
    ]);
    if (!this.#isTaken) return 'unsure';
    if (holders.some((ticket) => ticket > this.#ticket)) {
      this.#heldUntil = -Infinity;
      return 'lost';
    }
    // An earlier holder is fenced for as long as this one is not.
    const rivals = tickets.filter((ticket) => ticket !== this.#ticket && !(this.isHeld && holders.includes(ticket)));
    const isAlone = rivals.length === 0 && tickets.includes(this.#ticket) && performance.now() < askedAt + LEASE_MS;
    const isOnRecord = recorded === String(this.#ticket);
    this.#unrecordedLooks = isAlone && !isOnRecord ? this.#unrecordedLooks + 1 : 0;
    if (!isAlone) return 'unsure';
    if (!isOnRecord) {
      if (this.isHeld || this.#unrecordedLooks > LEASE_MS / POLL_MS) await this.#record();
      return 'unsure';
    }
    this.#heldUntil = askedAt + LEASE_MS;
    this.#fence?.lift();
    this.#fence = undefined;
    return 'renewed';
  }

  /** Resolves to whether the name's holder took a player. Rejects if there is none, or it does not answer. */
  async offerToSuccessor(offer: string): Promise<boolean> {
    const others = (await ticketsFor(this.#presence, 'host', this.#address)).filter((other) => other !== this.#ticket);
    if (others.length === 0) throw new Error('nobody holds the name');
    return colyseus.requestFromIPC(this.#presence, this.#channel('host', Math.max(...others)), 'adopt', [offer]);
  }

  /** Never rejects. If Redis is away, the name is freed when Redis is back. */
  async release(): Promise<void> {
    const presence = this.#presence;
    // The record of a lease that has lapsed may be a successor's.
    const wasHeld = this.isHeld;
    this.#isTaken = false;
    try {
      if (wasHeld) await presence.hdel(HELD, this.#address);
      await Promise.all([presence.unsubscribe(this.#channel('host')), presence.unsubscribe(this.#channel('zone'))]);
    } catch {
      // The Redis client would subscribe again to a channel that it failed to leave.
      const { state, MatchMakerState } = colyseus.matchMaker;
      if (state === MatchMakerState.READY) setTimeout(() => this.release(), RETRY_MS).unref();
    }
  }

  #channel(role: Role, ticket = this.#ticket): string {
    return prefixOf(role, this.#address) + ticket;
  }

  async #record(): Promise<void> {
    await this.#presence.hset(HELD, this.#address, String(this.#ticket));
  }

  async #mayHaveAbsentHolder(): Promise<boolean> {
    const presence = this.#presence;
    if (this.#isLocal) return false;
    return !(await presence.hget(HELD, SETTLED)) || Boolean(await presence.hget(HELD, this.#address));
  }

  async #isAloneFor(polls: number): Promise<boolean> {
    let [alone, contested] = [0, 0];
    for (;;) {
      const tickets = await ticketsFor(this.#presence, 'zone', this.#address);
      const rivals = tickets.filter((ticket) => ticket !== this.#ticket);
      if (rivals.length > 0) {
        if (rivals.some((ticket) => ticket < this.#ticket) || ++contested === RIVAL_POLLS) return false;
      } else if (tickets.length === 0) {
        // Its own subscription is missing, so Redis has just come back.
        [alone, polls] = [0, GRACE_POLLS];
      } else if (++alone >= polls) {
        return true;
      }
      await delay(POLL_MS);
    }
  }
}
