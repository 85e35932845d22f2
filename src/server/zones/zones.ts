import { Resource } from '../../../bindings/runtime/handle.ts';
import {
  checkDistance,
  checkOptionalFunction,
  checkOptions,
  checkText,
  disposed,
  outOfRange,
} from '../../../common/check.ts';
import { Emitter } from '../../../common/emitter.ts';
import type { Listener } from '../../../common/listeners.ts';
import { checkZoneName } from '../../protocol/zones.ts';
import { timerDelay } from '../net/limits.ts';
import { lobbyOf } from '../world/lobby-of.ts';
import { checkLink, Login } from '../world/login.ts';
import type { AnyState, Link, Session } from '../world/types.ts';
import type { World } from '../world/world.ts';
import { HostedWorld, type ZoneEntry } from './local-zone.ts';
import type { LocalZone, LocalZoneOptions, ZoneLogin, ZonesEvents, ZonesOptions } from './types.ts';

/** Throws if the zones have been disposed of. */
export let checkZones: <State extends object>(method: string, zones: Zones<State>) => void;

/**
 * Several worlds of one process behind one connection. A login picks the world, a transfer needs no reconnection, and a
 * client that lost its link finds its player in whichever world it now is. Give it to `serveWorld`, or call `connect`.
 */
export class Zones<State extends object = AnyState, Account = unknown> extends Resource {
  readonly #events = new Emitter<ZonesEvents>(['abandon', 'error']);
  readonly #entries = new Map<string, ZoneEntry<State>>();
  readonly #zones = new WeakMap<ZoneEntry<State>, LocalZone<State>>();
  readonly #login: Login<ZoneLogin<State>>;
  #isDisposed = false;

  static {
    checkZones = (method, zones) => zones.#checkLive(method);
  }

  /** It has no zones until `host`. */
  constructor(options: ZonesOptions<State, Account> = {}) {
    super();
    checkOptions('new Zones', options);
    const { join, joinTimeoutMs = 10_000 } = options;
    checkOptionalFunction('new Zones', 'join', join);
    checkDistance('new Zones', 'joinTimeoutMs', joinTimeoutMs);
    this.#login = new Login<ZoneLogin<State>>({
      join,
      destinations: () => Array.from(this.#entries.values(), ({ lobby }) => lobby),
      enter: (client, login, { data }) => {
        const method = 'Zones: the answer of join';
        checkOptions(method, login);
        const entry = this.#entries.get(login.zone);
        if (!entry) throw outOfRange(method, 'zone', 'the name of a hosted zone', login.zone);
        entry.lobby.enter(method, client, login, data);
      },
      abandon: (request) => this.#events.emit('abandon', request),
      startTimeout: (expire) => {
        const timer = joinTimeoutMs < Infinity ? setTimeout(expire, timerDelay(joinTimeoutMs)).unref() : undefined;
        return () => clearTimeout(timer);
      },
      tick: () => 0,
      report: (error) => this.#events.report(error),
    });
  }

  /** Adds a listener, and returns a function that removes it. */
  on<Name extends keyof ZonesEvents>(event: Name, listener: Listener<ZonesEvents[Name]>): () => void {
    this.#checkLive('Zones.on');
    return this.#events.on('Zones.on', event, listener);
  }

  /** Makes a world a zone, until that is closed or the world is disposed of. Starting the world is up to the caller. */
  host(world: World<State, Account>, options: LocalZoneOptions<State, Account>): LocalZone<State, Account> {
    const method = 'Zones.host';
    this.#checkLive(method);
    const lobby = lobbyOf<State>(method, world);
    checkOptions(method, options);
    const { name, accept, carry } = options;
    checkZoneName(method, 'name', name);
    checkOptionalFunction(method, 'accept', accept);
    checkOptionalFunction(method, 'carry', carry);
    if (this.#entries.has(name)) throw new Error(`${method}: zone ${name} is already hosted`);
    if (lobby.onClose) throw new Error(`${method}: the world is already a zone`);
    const entry: ZoneEntry<State> = { name, world, lobby, hooks: { accept, carry } };
    const zone = new HostedWorld(entry, this.#entries, (error) => this.#events.report(error));
    this.#zones.set(entry, zone);
    return zone as LocalZone<State, Account>;
  }

  /** The open zone of that name. */
  get(name: string): LocalZone<State, Account> | undefined {
    checkText('Zones.get', 'name', name);
    this.#checkLive('Zones.get');
    const entry = this.#entries.get(name);
    return entry && (this.#zones.get(entry) as LocalZone<State, Account>);
  }

  /** Every open zone, oldest first. */
  all(): LocalZone<State, Account>[] {
    this.#checkLive('Zones.all');
    return Array.from(this.#entries.values(), (entry) => this.#zones.get(entry) as LocalZone<State, Account>);
  }

  /** Takes a client's link from a transport, as `World.connect` does. */
  connect(link: Link, context?: unknown): Session {
    checkLink('Zones.connect', link);
    return this.#login.connect(link, context);
  }

  /** Closes every zone and every link. The worlds stay the caller's. Any other method but `connect` then throws. */
  dispose(): void {
    if (this.#isDisposed) return;
    this.#login.close();
    // A `leave` listener may still ask for a zone, or host one.
    for (const entry of this.#entries.values()) this.#zones.get(entry)?.close();
    this.#isDisposed = true;
  }

  #checkLive(method: string): void {
    if (this.#isDisposed) throw disposed(method);
  }
}
