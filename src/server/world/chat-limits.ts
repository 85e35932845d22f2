// How much the clients may chat. Each limit is a token bucket, kept as the tick at which all so far is paid for.
//
// A line costs the server its bytes once for each hearer, and that is what the world's budget counts. Half of the budget
// is split evenly among the players, so that no flood can silence the others. The other half goes to whoever asks first.

import type { WorldOptions } from './types.ts';

type Options = Required<Pick<WorldOptions, 'tickRate' | 'maxChatsPerSecond' | 'maxChatBytesPerSecond'>>;

const LINE_BURST_SECONDS = 5;
const BYTE_BURST_SECONDS = 2;
/** A shorter line takes the server just as long to deliver, so it counts as this long. */
const MIN_LINE_BYTES = 64;

/** What one player has used. */
export class ChatUsage {
  linesPaidAt = -Infinity;
  bytesPaidAt = -Infinity;
}

export class ChatLimits {
  readonly #options: Options;
  #poolPaidAt = -Infinity;

  constructor(options: Options) {
    this.#options = options;
  }

  /** Returns false, and charges nothing, if the player is over its rate. */
  spendLine(usage: ChatUsage, tick: number): boolean {
    const { tickRate, maxChatsPerSecond } = this.#options;
    const paidAt = Math.max(usage.linesPaidAt, tick);
    if (maxChatsPerSecond === 0 || paidAt - tick >= LINE_BURST_SECONDS * tickRate) return false;
    usage.linesPaidAt = paidAt + tickRate / maxChatsPerSecond;
    return true;
  }

  /** Returns false, and charges nothing, if neither the player's share nor the pool has room. */
  spendBytes(usage: ChatUsage, tick: number, lineBytes: number, hearerCount: number, playerCount: number): boolean {
    const { tickRate, maxChatBytesPerSecond } = this.#options;
    if (maxChatBytesPerSecond === 0) return false;
    const horizon = tick + BYTE_BURST_SECONDS * tickRate;
    const bytes = Math.max(lineBytes, MIN_LINE_BYTES) * hearerCount;
    const poolTicks = (bytes * tickRate) / (maxChatBytesPerSecond / 2);
    const sharePaidAt = Math.max(usage.bytesPaidAt, tick) + poolTicks * playerCount;
    if (sharePaidAt <= horizon) {
      usage.bytesPaidAt = sharePaidAt;
      return true;
    }
    // The pool may be overdrawn by one line, or a line to a very large world could never pass.
    if (this.#poolPaidAt >= horizon) return false;
    this.#poolPaidAt = Math.max(this.#poolPaidAt, tick) + poolTicks;
    return true;
  }
}
