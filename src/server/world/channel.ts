import { writeClose } from '../../protocol/world/batch.ts';
import { Writer } from '../../protocol/world/bytes.ts';
import type { Link } from './types.ts';

export interface ChannelHost {
  tick(): number;
  report(error: unknown): void;
  /** Is called once. `isLost` unless the world ended the channel itself. */
  closed(isLost: boolean): void;
}

/** A transport's link, made safe to use: it closes once, is silent afterwards, and never throws. */
export class Channel {
  isOpen = true;
  /** Whether any world has sent its view on this link. */
  isWelcomed = false;
  /** How many later welcomes the client has yet to answer. Until it has, its commands are for a former world. */
  unanswered = 0;
  readonly #link: Link;
  readonly #host: ChannelHost;

  constructor(
    link: Link,
    readonly context: unknown,
    host: ChannelHost,
  ) {
    this.#link = link;
    this.#host = host;
  }

  /** The batch is only lent. */
  send(batch: Uint8Array): void {
    if (!this.isOpen) return;
    try {
      this.#link.send(this.#link.copies === true ? batch : batch.slice());
    } catch (error) {
      this.#host.report(error);
      // If the client misses a batch, only a new link can repair its view.
      this.drop('a batch could not be sent');
    }
  }

  /** Sends records as a batch of their own. */
  sendRecords(records: Uint8Array): void {
    if (records.length > 0) this.send(new Writer().uint(this.#host.tick()).raw(records).take());
  }

  lose(): void {
    if (!this.isOpen) return;
    this.isOpen = false;
    this.#host.closed(true);
  }

  /** Sends some last records. It then tells the client not to come back, and closes the link. */
  end(reason: string, lastRecords?: Uint8Array): void {
    if (!this.isOpen) return;
    this.isOpen = false;
    this.#host.closed(false);
    const records = new Writer();
    if (lastRecords) records.raw(lastRecords);
    writeClose(records, reason);
    this.#attempt(() => this.#link.send(new Writer().uint(this.#host.tick()).append(records).take()));
    this.#attempt(() => this.#link.close(reason));
  }

  /** Closes the link as if it were lost, so that the client tries again. */
  drop(reason: string): void {
    if (!this.isOpen) return;
    this.lose();
    this.#attempt(() => this.#link.close(reason));
  }

  #attempt(call: () => void): void {
    try {
      call();
    } catch (error) {
      this.#host.report(error);
    }
  }
}
