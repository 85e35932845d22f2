// A process holds a zone's name by subscribing to a channel. Redis ends a subscription with its connection, so a killed
// process frees the name and a stalled one keeps it, and the presence subscribes again after an outage.
//
// 1. A claimant subscribes before it looks for others, so two cannot both find themselves alone. Of those that see each
//    other, all but the earliest withdraw.
// 2. Just after an outage a living holder has no subscription yet, and looks like a dead one. So a claimant keeps
//    looking for a grace period if the name was never released, or if Redis is too new to know.
// 3. A holder that is cut off for longer than that cannot be told from a dead one, and a claimant gets the name. When the
//    two see each other again, the later one gives way.

import { randomInt } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import type { Presence } from '@colyseus/core';
import { colyseus } from './core.ts';

/** The hash of the names that were taken and not released. */
const HELD = 'wayfield:held';
/** A field of it that no zone can have. It is set once this Redis has been up for a grace period. */
const SETTLED = ':settled';

// Waits are counted in polls and not by the clock, so that time without Redis does not count.
const POLL_MS = 100;
/** How long to wait for a later claimant to withdraw, before taking it for the holder. */
const RIVAL_POLLS = 10;
/** Twice the longest pause between the Redis client's attempts to reconnect. */
const GRACE_POLLS = 40;
const RETRY_MS = 1000;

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

export class Lease {
  readonly #presence: Presence;
  readonly #address: string;
  /** Orders the claimants. A counter in Redis would start again when Redis does, and repeat a holder's ticket. */
  readonly #ticket = Date.now() * 4096 + randomInt(4096);
  #isHeld = false;

  constructor(presence: Presence, address: string) {
    this.#presence = presence;
    this.#address = address;
  }

  /** Resolves to false if another has the name. Call `release` whatever the result. */
  async take(): Promise<boolean> {
    const presence = this.#presence;
    await presence.subscribe(this.#channel('zone'), () => {});
    const polls = (await this.#mayHaveAbsentHolder()) ? GRACE_POLLS : 1;
    if (!(await this.#isAloneFor(polls))) return false;
    this.#isHeld = true;
    await presence.subscribe(this.#channel('host'), () => {});
    await presence.hset(HELD, this.#address, 'true');
    await presence.hset(HELD, SETTLED, 'true');
    return true;
  }

  /** Puts back what an emptied Redis has lost. Resolves to false if an earlier holder has turned up. */
  async renew(): Promise<boolean> {
    const holders = await ticketsFor(this.#presence, 'host', this.#address);
    if (holders.some((ticket) => ticket < this.#ticket)) return false;
    if (this.#isHeld) await this.#presence.hset(HELD, this.#address, 'true');
    return true;
  }

  /** Never rejects. If Redis is away, the name is freed when Redis is back. */
  async release(): Promise<void> {
    const presence = this.#presence;
    const wasHeld = this.#isHeld;
    this.#isHeld = false;
    try {
      if (wasHeld) await presence.hdel(HELD, this.#address);
      await Promise.all([presence.unsubscribe(this.#channel('host')), presence.unsubscribe(this.#channel('zone'))]);
    } catch {
      // The Redis client would subscribe again to a channel that it failed to leave.
      const { state, MatchMakerState } = colyseus.matchMaker;
      if (state === MatchMakerState.READY) setTimeout(() => this.release(), RETRY_MS).unref();
    }
  }

  #channel(role: Role): string {
    return prefixOf(role, this.#address) + this.#ticket;
  }

  async #mayHaveAbsentHolder(): Promise<boolean> {
    const presence = this.#presence;
    if (presence instanceof colyseus.LocalPresence) return false;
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
