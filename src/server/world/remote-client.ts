// A client's link, from its hello to its end. It outlives a player's stay in one world, so it is handed from host to host.

import { checkBytes } from '../../protocol/frames.ts';
import { MalformedMessage } from '../../protocol/world/bytes.ts';
import { type Command, decodeCommand } from '../../protocol/world/commands.ts';
import { Channel, type ChannelHost } from './channel.ts';
import type { Link } from './types.ts';

/** Whoever has a client now: a login, a world's lobby, or a transfer between two worlds. */
export interface ClientHost extends ChannelHost {
  handle(command: Command): void;
}

/** A world, as a place to which a client can come back. */
export interface Destination {
  /** Gives the client the player that has this token. Returns false if there is none. */
  resume(client: RemoteClient, token: string): boolean;
}

/** Where the players who came in by one login are now, by their token. */
export type Directory = Map<string, Destination>;

export class RemoteClient {
  readonly channel: Channel;
  /** Of the wire format, as its hello gave it. */
  revision = 0;

  /** `directory` is that of the login by which it came, where its client will look for its player again. */
  constructor(
    link: Link,
    context: unknown,
    readonly directory: Directory,
    public host: ClientHost,
  ) {
    this.channel = new Channel(link, context, {
      tick: () => this.host.tick(),
      report: (error) => this.host.report(error),
      closed: (isLost) => this.host.closed(isLost),
    });
  }

  receive(bytes: Uint8Array): void {
    checkBytes('Session.receive', 'bytes', bytes);
    if (!this.channel.isOpen) return;
    try {
      this.host.handle(decodeCommand(bytes));
    } catch (error) {
      if (!(error instanceof MalformedMessage)) this.host.report(error);
    }
  }
}
