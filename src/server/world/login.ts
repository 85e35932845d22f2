// Links on their way to being players, for one world or for several.

import { wrongType } from '../../../common/check.ts';
import { isPromiseLike } from '../../../common/guard.ts';
import { type Command, PROTOCOL_VERSION } from '../../protocol/world/commands.ts';
import { NO_LOGINS } from '../../protocol/zones.ts';
import { takeReleased } from './pending-transfer.ts';
import { type Destination, type Directory, RemoteClient } from './remote-client.ts';
import type { JoinRequest, Link, Refusal, Session } from './types.ts';

export interface LoginHost<Answer> {
  join: ((request: JoinRequest) => Answer | Refusal | PromiseLike<Answer | Refusal>) | undefined;
  /** The worlds that it serves. */
  destinations(): Iterable<Destination>;
  /** Makes a player of a client that `join` has accepted. If it throws, nothing has changed. */
  enter(client: RemoteClient, answer: Answer, request: JoinRequest): void;
  abandon(request: JoinRequest): void;
  /** Calls back when a join has taken too long. Returns a function that cancels this. */
  startTimeout(expire: () => void): () => void;
  tick(): number;
  report(error: unknown): void;
}

export const CLOSED = 'the world has closed';

export function checkLink(method: string, link: Link): void {
  if (typeof link?.send !== 'function' || typeof link.close !== 'function') {
    throw wrongType(method, 'link', 'an object with send and close', link);
  }
}

export class Login<Answer extends object> {
  readonly directory: Directory = new Map();
  readonly #host: LoginHost<Answer>;
  /** Each with what cancels its timeout. */
  readonly #waiting = new Map<RemoteClient, () => void>();
  #isClosed = false;

  constructor(host: LoginHost<Answer>) {
    this.#host = host;
  }

  connect(link: Link, context: unknown): Session {
    const host = this.#host;
    let hasSaidHello = false;
    const client: RemoteClient = new RemoteClient(link, context, this.directory, {
      tick: () => host.tick(),
      report: (error) => host.report(error),
      closed: () => this.#stopWaiting(client),
      handle: (command) => {
        if (command.type === 'bye') client.channel.end('left');
        if (command.type !== 'hello' || hasSaidHello) return;
        hasSaidHello = true;
        this.#handleHello(client, command);
      },
    });
    const { channel } = client;
    const expire = (): void => channel.drop('the join took too long');
    if (this.#isClosed) channel.drop(CLOSED);
    else this.#waiting.set(client, host.startTimeout(expire));
    return { receive: (bytes) => client.receive(bytes), close: () => channel.lose() };
  }

  close(): void {
    this.#isClosed = true;
    for (const { channel } of this.#waiting.keys()) channel.drop(CLOSED);
  }

  #stopWaiting(client: RemoteClient): void {
    this.#waiting.get(client)?.();
    this.#waiting.delete(client);
  }

  #handleHello(client: RemoteClient, { version, token, data, revision = 0 }: Command & { type: 'hello' }): void {
    const { channel } = client;
    client.revision = revision;
    if (version !== PROTOCOL_VERSION) {
      channel.end(`the server speaks protocol version ${PROTOCOL_VERSION}, not ${version}`);
    } else if (token !== '' && this.#resume(client, token)) {
      this.#stopWaiting(client);
    } else if (channel.isOpen) {
      // The client has given up a player that was released and not admitted.
      takeReleased(token)?.client?.channel.end('replaced by a newer connection');
      this.#callJoinHook(client, { data, context: channel.context });
    }
  }

  #resume(client: RemoteClient, token: string): boolean {
    // A listener that hears of the former link's end may take the player to yet another world.
    for (let tried: Destination | undefined; this.directory.get(token) !== tried; ) {
      tried = this.directory.get(token);
      if (tried?.resume(client, token)) return true;
    }
    for (const destination of this.#host.destinations()) if (destination.resume(client, token)) return true;
    return false;
  }

  #callJoinHook(client: RemoteClient, request: JoinRequest): void {
    const host = this.#host;
    const admit = (answer: Answer | Refusal): void => this.#admit(client, request, answer);
    const fail = (error: unknown): void => {
      host.report(error);
      client.channel.end('the server could not admit the player');
    };
    try {
      const answer = host.join ? host.join(request) : { refuse: NO_LOGINS };
      if (isPromiseLike(answer)) Promise.resolve(answer).then(admit).catch(fail);
      else admit(answer);
    } catch (error) {
      fail(error);
    }
  }

  /** Every answer but a refusal ends in one `join` or one `abandon`, so the game can undo what its hook did. */
  #admit(client: RemoteClient, request: JoinRequest, answer: Answer | Refusal): void {
    if (answer && typeof answer === 'object' && 'refuse' in answer) {
      client.channel.end(String(answer.refuse));
      return;
    }
    let hasEntered = false;
    try {
      if (!client.channel.isOpen) return;
      this.#host.enter(client, answer, request);
      hasEntered = true;
      this.#stopWaiting(client);
    } finally {
      if (!hasEntered) this.#host.abandon(request);
    }
  }
}
