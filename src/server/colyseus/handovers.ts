// A player between two zones is in neither world. Each zone has a copy of it, and exactly one must admit it. A zone
// tries when the client turns up there, or when it has waited long enough.
//
// The presence holds one entry, the claim to the player. Deleting an entry succeeds once, so either zone can win
// the player while the other is dead. But a failed deletion proves nothing: Redis may have restarted empty, or the answer
// may have been lost. So the two ends differ:
//
// - The receiver takes the player only if it deletes the entry. It remembers that until the sender has heard.
// - The sender deletes the entry too, and then asks the receiver to revoke its copy. The answer settles the matter.
//   With no answer, a sender that won the entry takes the player back, and one that did not keeps asking.
//
// The zone that does not get the player only forwards the client.
//
// Either end may be cut off, and a successor then answers under its name without knowing of the handover. So a receiver
// goes on remembering if the sender's successor hears its report. And it gives the player up if its own successor has
// let the sender take it back.

import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import type { Presence } from '@colyseus/core';
import { colyseus } from './core.ts';
import type { Peers, Verdict } from './peers.ts';
import { Recent } from './recent.ts';

const CLAIMS = 'wayfield:handovers';
const RETRY_MS = 1000;
const DEPARTURE_WAIT_MS = 2000;
const DEPARTURE_POLL_MS = 20;
/** How long a zone can tell a client where its player went. */
const FORWARDING_MS = 600_000;

export interface HandoverOptions {
  /** The entry's name. */
  readonly id: string;
  /** The player's. */
  readonly token: string;
  readonly otherZone: string;
  readonly isIncoming: boolean;
  readonly waitMs: number;
  /** Is called once, with whether this zone got the player. A receiver that throws leaves the player to the sender. */
  conclude(isHere: boolean): void;
  /** Is called if this zone has taken the player, and then hears that the sender has it too. */
  giveBack?(): void;
}

/** One zone's end of a handover. */
export interface Handover extends HandoverOptions {
  outcome?: Promise<boolean>;
  /** The receiver has told this sender that it has the player. */
  isTaken?: boolean;
  /** The end of the wait, and then of the forwarding. */
  timer: NodeJS.Timeout;
}

export class Handovers {
  readonly #presence: Presence;
  readonly #peers: Peers;
  readonly #byToken = new Map<string, Handover>();
  readonly #undecided = new Set<Handover>();
  /** By their id, the incoming ones that this zone is deciding, or has won without the sender having heard. */
  readonly #unreported = new Map<string, Handover>();
  /** By their id, how the outgoing ones ended. */
  readonly #verdicts = new Recent<Verdict>();
  #isClosing = false;

  constructor(presence: Presence, peers: Peers) {
    this.#presence = presence;
    this.#peers = peers;
  }

  /** Makes the entry for a new handover, and returns its id. */
  async createClaim(): Promise<string> {
    const id = randomUUID();
    await this.#presence.hset(CLAIMS, id, '');
    return id;
  }

  /** Whether this call deleted the entry. While the presence is out of reach nobody can know, so it keeps asking. */
  async takeClaim(id: string): Promise<boolean> {
    for (;;) {
      try {
        return await this.#presence.hdel(CLAIMS, id);
      } catch (error) {
        colyseus.logger.error(error);
        if (this.#isClosing) return false;
        await delay(RETRY_MS);
      }
    }
  }

  /** Each may yet bring a client here. */
  get undecidedCount(): number {
    return this.#undecided.size;
  }

  /** Whether any player has left this zone, and is not yet known to have arrived or to be back. */
  get hasDepartures(): boolean {
    return [...this.#undecided].some(({ isIncoming }) => !isIncoming);
  }

  /** Gives those players a moment to arrive. Closing at once would bring them back to a world that nobody can reach. */
  async awaitDepartures(): Promise<void> {
    const end = performance.now() + DEPARTURE_WAIT_MS;
    while (this.hasDepartures && performance.now() < end) await delay(DEPARTURE_POLL_MS);
  }

  /** A player's latest handover, unless it left the player here. */
  find(token: string): Handover | undefined {
    return this.#byToken.get(token);
  }

  begin(options: HandoverOptions): Handover {
    const earlier = this.find(options.token);
    const handover: Handover = { ...options, timer: setTimeout(() => this.settle(handover), options.waitMs) };
    this.#byToken.set(options.token, handover);
    this.#undecided.add(handover);
    if (earlier) {
      clearTimeout(earlier.timer);
      // A player can only be on its way again if it got somewhere.
      earlier.isTaken = true;
      this.#settleBy(earlier, async () => false);
    }
    return handover;
  }

  /** Takes the player if the other zone has not. Resolves to whether it is here. */
  settle(handover: Handover): Promise<boolean> {
    return this.#settleBy(handover, () => (handover.isIncoming ? this.#receive(handover) : this.#recall(handover)));
  }

  /** The other zone says that the handover has been decided. */
  async decided(token: string, id: string): Promise<Verdict> {
    const handover = this.find(token);
    if (handover?.id === id) {
      handover.isTaken = true;
      await this.settle(handover);
    }
    return this.#verdicts.get(id) ?? 'unknown';
  }

  /** Drops an incoming player, unless this zone has taken it. Resolves to whether the sender may have it back. */
  async revoke(token: string, id: string): Promise<boolean> {
    const handover = this.#unreported.get(id) ?? this.find(token);
    return handover?.id !== id || !(await this.#settleBy(handover, async () => false));
  }

  /** Takes back the players on their way out, and leaves those on their way in to the zones that they came from. */
  async close(): Promise<void> {
    this.#isClosing = true;
    const handovers = [...this.#byToken.values()];
    this.#byToken.clear();
    for (const { timer } of handovers) clearTimeout(timer);
    await Promise.all(handovers.map((handover) => (handover.isIncoming ? handover.outcome : this.settle(handover))));
  }

  /** After `close`, tells each sender that has not heard once more, to learn whether it has taken its player back. */
  async reportAgain(): Promise<void> {
    await Promise.allSettled(Array.from(this.#unreported.values(), (handover) => this.#tellSender(handover)));
  }

  /** Only the first way of deciding a handover is tried. */
  #settleBy(handover: Handover, decide: () => Promise<boolean>): Promise<boolean> {
    if (!handover.outcome) {
      clearTimeout(handover.timer);
      handover.outcome = decide().then((isHere) => this.#conclude(handover, isHere));
    }
    return handover.outcome;
  }

  #receive(handover: Handover): Promise<boolean> {
    this.#unreported.set(handover.id, handover);
    return this.takeClaim(handover.id);
  }

  /** Whether the sender gets the player back. */
  async #recall(handover: Handover): Promise<boolean> {
    const { id, token, otherZone } = handover;
    const hasClaim = !handover.isTaken && (await this.takeClaim(id));
    while (!handover.isTaken) {
      try {
        if (!(await this.#peers.canRevoke(otherZone))) return hasClaim;
        // A receiver forgets a handover that it has reported, and the report may overtake this call.
        return (await this.#peers.call(otherZone, 'revoke', token, id)) && !handover.isTaken;
      } catch {
        if (hasClaim || this.#isClosing) return hasClaim && !handover.isTaken;
        await delay(RETRY_MS);
      }
    }
    return false;
  }

  #conclude(handover: Handover, hasWon: boolean): boolean {
    const { id, token, isIncoming } = handover;
    this.#undecided.delete(handover);
    let isHere = hasWon;
    try {
      handover.conclude(hasWon);
    } catch (error) {
      colyseus.logger.error(error);
      isHere &&= !isIncoming;
    }
    if (this.find(token) === handover) {
      if (isHere) this.#byToken.delete(token);
      else handover.timer = setTimeout(() => this.#byToken.delete(token), FORWARDING_MS);
    }
    if (!isIncoming) this.#verdicts.set(id, isHere ? 'recalled' : 'moved');
    if (isIncoming && isHere) this.#report(handover);
    else this.#unreported.delete(id);
    return isHere;
  }

  /** A sender that never hears this finds out by `revoke`, however much later, so the handover is then kept. */
  async #report(handover: Handover): Promise<void> {
    const end = performance.now() + FORWARDING_MS;
    do {
      try {
        return await this.#tellSender(handover);
      } catch {
        await delay(RETRY_MS, undefined, { ref: false });
      }
    } while (!this.#isClosing && performance.now() < end);
  }

  async #tellSender({ id, token, otherZone, giveBack }: Handover): Promise<void> {
    const verdict = await this.#peers.call(otherZone, 'decided', token, id);
    if (verdict !== 'unknown' && this.#unreported.delete(id) && verdict === 'recalled') giveBack?.();
  }
}
