// Counts the game's messages or the lines of chat, so that one that the server sends again after a lost link is heard only once.

export class Inbox {
  #stream: number | undefined;
  /** How many of the stream's messages have been heard or given up. */
  #count = 0;
  /** The number of the next message on this link. An older server gives none, and never sends one again. */
  #next: number | undefined;
  #isAckDue = false;

  startLink(): void {
    this.#next = undefined;
    this.#isAckDue = false;
  }

  /** Takes a `sequence` or a `chatSequence` record. Returns how many messages the server no longer has. */
  seek(stream: number, next: number): number {
    if (stream !== this.#stream) this.#count = 0;
    const missed = Math.max(next - this.#count, 0);
    this.#stream = stream;
    this.#next = next;
    this.#count += missed;
    return missed;
  }

  /** Counts a message. Returns whether it is new. */
  accept(): boolean {
    if (this.#next === undefined) return true;
    this.#isAckDue = true;
    if (this.#next++ < this.#count) return false;
    this.#count = this.#next;
    return true;
  }

  /** The count to acknowledge, if a message has come since the last call. */
  takeAck(): number | undefined {
    const count = this.#isAckDue ? this.#count : undefined;
    this.#isAckDue = false;
    return count;
  }
}
