// A player between two worlds: its link, which stays open, and all else that the next world takes over.

import type { Command } from '../../protocol/world/commands.ts';
import type { Mailbox } from './mailbox.ts';
import type { ClientHost, Directory, RemoteClient } from './remote-client.ts';

const MAX_HELD_COMMANDS = 256;
/** For how long `World.admit` can take over what `Player.release` left. */
const RELEASED_MS = 60_000;

/** Any other command is about the map on which it was given. */
const MAPLESS_COMMANDS: readonly Command['type'][] = ['message', 'chat', 'ack', 'chatAck', 'arrived', 'bye'];

export function holdsOnAnyMap({ type }: Command): boolean {
  return MAPLESS_COMMANDS.includes(type);
}

export class PendingTransfer implements ClientHost {
  /** What the client has sent meanwhile. */
  readonly held: Command[] = [];
  readonly tick: () => number;
  readonly report: (error: unknown) => void;

  /** There is no client while the link is lost. `origin` is the world that the player has left. */
  constructor(
    public client: RemoteClient | undefined,
    readonly directory: Directory,
    readonly mailbox: Mailbox,
    readonly account: unknown,
    origin: Pick<ClientHost, 'tick' | 'report'>,
  ) {
    this.tick = origin.tick;
    this.report = origin.report;
    if (client) client.host = this;
  }

  handle(command: Command): void {
    if (holdsOnAnyMap(command) && this.held.length < MAX_HELD_COMMANDS) this.held.push(command);
  }

  closed(): void {
    this.client = undefined;
  }
}

// `release` names no world and `admit` gives only a token, so the two can meet nowhere but in the process.
const released = new Map<string, { pending: PendingTransfer; timer: NodeJS.Timeout }>();

export function keepReleased(token: string, pending: PendingTransfer): void {
  takeReleased(token);
  released.set(token, { pending, timer: setTimeout(() => released.delete(token), RELEASED_MS).unref() });
}

export function findReleased(token: string): PendingTransfer | undefined {
  return released.get(token)?.pending;
}

export function takeReleased(token: string): PendingTransfer | undefined {
  const entry = released.get(token);
  clearTimeout(entry?.timer);
  released.delete(token);
  return entry?.pending;
}
