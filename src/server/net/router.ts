import { checkFunction, checkId, checkObject, checkText, outOfRange } from '../../../common/check.ts';
import type { Report } from '../../../common/guard.ts';
import { guard } from '../../../common/guard.ts';
import { Listeners } from '../../../common/listeners.ts';
import { checkFrame } from '../../protocol/frames.ts';
import type { Connection, RefusalReason } from './connection.ts';

/** Handles one message, and may keep `body`. A promise that it returns is watched for rejection, but not waited for. */
export type MessageHandler = (connection: Connection, body: Uint8Array) => unknown;

function printError(error: unknown): void {
  console.error('wayfield: a handler or hook failed.', error);
}

/**
 * Calls handlers by message id, and hooks in the order they were added. One that throws or rejects is reported to the
 * error hooks and harms nothing else. A transport of your own drives it by `start`, `dispatch` and `stop`.
 */
export class Router {
  readonly #handlers = new Map<number, MessageHandler>();
  readonly #startHooks = new Listeners<[connection: Connection]>();
  readonly #stopHooks = new Listeners<[connection: Connection, reason: string]>();
  readonly #refuseHooks = new Listeners<[remoteAddress: string, reason: RefusalReason]>();
  readonly #errorHooks = new Listeners<[error: unknown, connection: Connection | undefined]>();

  /** Throws if the id has a handler; `off` makes room for another. */
  on(id: number, handler: MessageHandler): void {
    checkId('Router.on', 'id', id);
    checkFunction('Router.on', 'handler', handler);
    if (this.#handlers.has(id)) throw outOfRange('Router.on', 'id', 'one that has no handler yet', id);
    this.#handlers.set(id, handler);
  }

  /** Removes the id's handler and returns it, so that its replacement can call it. */
  off(id: number): MessageHandler | undefined {
    checkId('Router.off', 'id', id);
    const handler = this.#handlers.get(id);
    this.#handlers.delete(id);
    return handler;
  }

  /** Adds a hook that runs before a connection's first message. If it closes the connection, later ones are skipped. */
  onStart(hook: (connection: Connection) => unknown): void {
    checkFunction('Router.onStart', 'hook', hook);
    this.#startHooks.add((connection) => connection.isOpen && hook(connection));
  }

  /** Adds a hook that runs once, after a connection's last message. `reason` is a `CloseReason` or your own text. */
  onStop(hook: (connection: Connection, reason: string) => unknown): void {
    checkFunction('Router.onStop', 'hook', hook);
    this.#stopHooks.add(hook);
  }

  /** Adds a hook for clients that were turned away, and so never started. */
  onRefuse(hook: (remoteAddress: string, reason: RefusalReason) => unknown): void {
    checkFunction('Router.onRefuse', 'hook', hook);
    this.#refuseHooks.add(hook);
  }

  /** Adds a hook for errors, which are printed while there is none. Some, such as a failed accept, have no connection. */
  onError(hook: (error: unknown, connection: Connection | undefined) => unknown): void {
    checkFunction('Router.onError', 'hook', hook);
    this.#errorHooks.add(hook);
  }

  /** Runs the start hooks, for as long as the connection stays open. */
  start(connection: Connection): void {
    checkObject('Router.start', 'connection', connection);
    this.#startHooks.call(this.#reporterFor(connection), connection);
  }

  /** Runs the id's handler. Returns false, and does nothing else, if there is none. */
  dispatch(connection: Connection, id: number, body: Uint8Array): boolean {
    checkObject('Router.dispatch', 'connection', connection);
    checkFrame('Router.dispatch', id, body);
    const handler = this.#handlers.get(id);
    if (handler) guard(this.#reporterFor(connection), () => handler(connection, body));
    return handler !== undefined;
  }

  /** Runs the stop hooks. */
  stop(connection: Connection, reason: string): void {
    checkObject('Router.stop', 'connection', connection);
    checkText('Router.stop', 'reason', reason);
    this.#stopHooks.call(this.#reporterFor(connection), connection, reason);
  }

  /** Runs the refusal hooks. */
  refuse(remoteAddress: string, reason: RefusalReason): void {
    checkText('Router.refuse', 'remoteAddress', remoteAddress);
    checkText('Router.refuse', 'reason', reason);
    this.#refuseHooks.call(this.#reporterFor(undefined), remoteAddress, reason);
  }

  /** Runs the error hooks. What they throw in turn is printed. */
  report(error: unknown, connection?: Connection): void {
    if (this.#errorHooks.isEmpty) printError(error);
    else this.#errorHooks.call(printError, error, connection);
  }

  #reporterFor(connection: Connection | undefined): Report {
    return (error) => this.report(error, connection);
  }
}
