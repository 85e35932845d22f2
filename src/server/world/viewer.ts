import { Writer } from '../../protocol/world/bytes.ts';
import type { Channel } from './channel.ts';
import { type Feed, NO_ENTRY } from './journal.ts';
import { Mailbox } from './mailbox.ts';
import type { SharedState } from './shared-state.ts';
import type { AnyState } from './types.ts';

/** A player's side of the next batch. */
export class Viewer implements Feed {
  // Its records about the entities in view, which are in the journal.
  firstEntry = NO_ENTRY;
  lastEntry = NO_ENTRY;
  /** Chats and messages. They go after the view, so that a speaker is known before it is heard. */
  readonly notices = new Writer();
  readonly mailbox: Mailbox;
  /** There is none while the link is lost. */
  channel: Channel | undefined = undefined;
  /** The revision of the wire format that its latest client reads. */
  revision = 0;
  /** Set for a new link, which needs the whole view. */
  needsWelcome = false;
  /** See `WelcomeQueue`. */
  welcomesPaidAt = 0;
  lastBatchTick = 0;
  /** On its latest link. */
  hasAskedToPredict = false;

  /** `id` is that of the player's entity. The token lets a client resume after a lost link. */
  constructor(
    readonly id: number,
    readonly token: string,
    readonly privateState: SharedState<AnyState>,
    maxResendBytes: number,
    mailbox = new Mailbox(),
  ) {
    this.mailbox = mailbox;
    mailbox.maxBytes = maxResendBytes;
  }

  /** Whether its client is known to be still looking at the world that it came from. */
  get isArriving(): boolean {
    const { channel } = this;
    return channel !== undefined && ((this.needsWelcome && channel.isWelcomed) || channel.unanswered > 0);
  }

  /** Call it when the welcome has been written. */
  noteWelcome(): void {
    const channel = this.channel as Channel;
    if (channel.isWelcomed && this.revision >= 2) channel.unanswered++;
    channel.isWelcomed = true;
    this.needsWelcome = false;
  }

  attach(channel: Channel, revision: number): void {
    this.channel = channel;
    this.revision = revision;
    this.needsWelcome = true;
    this.hasAskedToPredict = false;
    this.mailbox.open(this.notices, revision);
  }

  /** Call it when a tick's notices have been taken for sending, or have no link to go to. */
  clearNotices(): void {
    this.notices.clear();
    this.mailbox.trim();
  }

  /** Returns the notices that were still to be sent. The next link gets the messages and chat among them from the mailbox. */
  detach(): Uint8Array {
    this.channel = undefined;
    this.mailbox.close();
    return this.notices.take();
  }
}
