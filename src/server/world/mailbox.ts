// Delivers the game's messages and lines of chat to a player once and in order, across lost links.
//
// A link can be dead long before either end knows, so each is kept until the client acknowledges it. A new link gets all
// that is kept, with its numbers, and the client skips what it has had. A client that is too old to skip gets only what
// has not been written to a link.
//
// All share one bound. Other players decide how much chat there is, so public lines give way first, then whispers, and
// messages last. That is why lines are numbered apart from messages: a gap in the lines loses no message.

import { toPublicChat, writeChatSequence, writeMessage, writeSequence } from '../../protocol/world/batch.ts';
import { Writer } from '../../protocol/world/bytes.ts';
import { RecordQueue } from './record-queue.ts';

// The first revisions of the wire format that have each.
const MESSAGE_NUMBERS = 1;
const WHISPERS = 2;
const LINE_NUMBERS = 3;

/** Where each message is encoded. */
const message = /* @__PURE__ */ new Writer();

export class Mailbox {
  /** That of the world in which its player now is. */
  maxBytes = 0;
  /** Tells this numbering from that of the client's former players, in this world or another. */
  readonly #stream = crypto.getRandomValues(new Uint32Array(1))[0];
  // A line's key is its number, and a message's is that of the next line.
  readonly #messages = new RecordQueue();
  readonly #whispers = new RecordQueue();
  readonly #publicLines = new RecordQueue();
  #messageCount = 0;
  #lineCount = 0;
  /** Where records go on to the link, while there is one. */
  #out: Writer | undefined;
  #revision = 0;
  #hasHadLink = false;
  #needsSequence = false;
  /** The number that the client would give to the next line on this link. */
  #expectedLine: number | undefined;

  post(name: string, json: string): void {
    message.clear();
    writeMessage(message, name, json);
    this.#messages.push(this.#lineCount, message);
    this.#messageCount++;
    this.#numberMessages()?.append(message);
  }

  /** Takes a `chat` record. */
  postLine(record: Writer): void {
    this.#publicLines.push(this.#lineCount, record);
    this.#numberLine(this.#lineCount++)?.append(record);
  }

  /** Takes a `privateChat` record. */
  postWhisper(record: Writer): void {
    this.#whispers.push(this.#lineCount, record);
    this.#forwardWhisper(this.#lineCount++, record.peek(0, record.length));
  }

  open(out: Writer, revision: number): void {
    this.#out = out;
    this.#revision = revision;
    this.#hasHadLink = true;
    this.#needsSequence = revision >= MESSAGE_NUMBERS;
    this.#expectedLine = undefined;
    // Even with nothing kept, the number tells the client what it has missed.
    if (this.#messageCount > 0) this.#numberMessages();
    const kept = [this.#messages, this.#whispers, this.#publicLines].flatMap((queue) =>
      queue.entries().map((entry) => ({ queue, ...entry })),
    );
    // The sort is stable, so a message stays before the line with its key.
    for (const { queue, key, bytes } of kept.sort((a, b) => a.key - b.key)) {
      if (queue === this.#messages) out.raw(bytes);
      else if (queue === this.#whispers) this.#forwardWhisper(key, bytes);
      else this.#numberLine(key)?.raw(bytes);
    }
  }

  close(): void {
    this.#out = undefined;
  }

  /** The client has had the messages whose number is below `count`. */
  acknowledge(count: number): void {
    this.#messages.dropOldest(count - this.#firstMessage);
  }

  /** Forgets the lines whose number is below `count`. */
  forgetLines(count: number): void {
    this.#whispers.dropBelow(count);
    this.#publicLines.dropBelow(count);
  }

  /** Call it when a tick's records have been taken for sending. The oldest of each kind give way to the bound. */
  trim(): void {
    // All the messages that an admitted player was sent wait for its first link.
    if (this.#hasHadLink) this.#messages.shrinkTo(this.#isWrittenOnce(MESSAGE_NUMBERS) ? 0 : this.maxBytes);
    const room = this.#isWrittenOnce(LINE_NUMBERS) ? 0 : this.maxBytes - this.#messages.byteLength;
    this.#whispers.shrinkTo(room);
    this.#publicLines.shrinkTo(room - this.#whispers.byteLength);
  }

  /** The number of the oldest that is kept. */
  get #firstMessage(): number {
    return this.#messageCount - this.#messages.count;
  }

  /** Whether there is a link whose client is too old for the numbers that came with a revision. */
  #isWrittenOnce(revision: number): boolean {
    return this.#out !== undefined && this.#revision < revision;
  }

  /** Returns where the messages go, if there is a link. */
  #numberMessages(): Writer | undefined {
    if (this.#out && this.#needsSequence) writeSequence(this.#out, this.#stream, this.#firstMessage);
    this.#needsSequence = false;
    return this.#out;
  }

  /** Returns where the line goes, if there is a link. */
  #numberLine(line: number): Writer | undefined {
    if (this.#out && this.#revision >= LINE_NUMBERS && line !== this.#expectedLine)
      writeChatSequence(this.#out, this.#stream, line);
    this.#expectedLine = line + 1;
    return this.#out;
  }

  #forwardWhisper(line: number, record: Uint8Array): void {
    this.#numberLine(line)?.raw(this.#revision >= WHISPERS ? record : toPublicChat(record));
  }
}
