import type { Point } from '../../../bindings/index.ts';
import { FORWARD_CODE, type ZoneJoinOptions } from '../../protocol/zones.ts';
import type { Lobby } from '../world/lobby.ts';
import { lobbyOf } from '../world/lobby-of.ts';
import type { Player, Session } from '../world/types.ts';
import type { World } from '../world/world.ts';
import { fail, readTransfer } from '../zones/transfer.ts';
import type { TransferResult, Zone } from '../zones/types.ts';
import { checkColyseus, colyseus } from './core.ts';
import { gate } from './gate.ts';
import { Lease, POLL_MS } from './lease.ts';
import type { ZoneLink, ZoneLinks } from './link.ts';
import { guardAgainstOutages } from './outages.ts';
import { type OpenRoom, openRoom, type RoomHost } from './room.ts';
import { readZoneSettings, type ZoneSettings } from './settings.ts';
import { Succession } from './succession.ts';
import { Transfers } from './transfers.ts';
import type { ZoneContext, ZoneOptions } from './types.ts';

/** How often a zone renews its lease, and makes sure that Redis still lists its room. */
const HEARTBEAT_MS = 1000;

class HostedZone<State extends object> implements Zone<State> {
  readonly name: string;
  readonly #world: World<State>;
  readonly #lobby: Lobby<State>;
  readonly #settings: ZoneSettings<State>;
  readonly #transfers: Transfers<State>;
  readonly #succession: Succession<State>;
  readonly #links: ZoneLinks = new WeakMap();
  readonly #leaving = new WeakSet<Player<State>>();
  readonly #lease: Lease;
  #room: OpenRoom | undefined;
  #isOpen = true;
  /** Whether, at the last heartbeat, the world was disposed of and nobody was on the way out of it. */
  #wasDeserted = false;
  #heartbeat: NodeJS.Timeout | undefined;
  #relisting: Promise<void> | undefined;
  #playersSentOn: Promise<void> | undefined;
  #closed: Promise<void> | undefined;

  constructor(world: World<State>, lobby: Lobby<State>, settings: ZoneSettings<State>) {
    this.name = settings.name;
    this.#world = world;
    this.#lobby = lobby;
    this.#settings = settings;
    const { presence } = colyseus.matchMaker;
    this.#lease = new Lease(presence, settings.address);
    this.#transfers = new Transfers(world, settings, presence, this.#lease, this.#links);
    this.#succession = new Succession(lobby, settings, this.#lease, this.#links);
  }

  async open(): Promise<void> {
    let markClosed: (done: Promise<void>) => void;
    this.#closed = new Promise((resolve) => {
      markClosed = resolve;
    });
    const shutDown = (): Promise<void> => {
      this.#isOpen = false;
      clearTimeout(this.#heartbeat);
      const done = this.#transfers.handovers.close().then(() => this.#lease.release());
      // Colyseus logs a failure.
      markClosed(done.catch(() => {}));
      return done;
    };
    try {
      if (!(await this.#lease.take(this.#adopt))) throw new Error(`hostZone: zone ${this.name} is already hosted`);
      const { handovers } = this.#transfers;
      const host: RoomHost = {
        calls: this.#transfers,
        whenHeld: () => this.#lease.whenHeld(),
        connect: this.#connect,
        seatsOwed: () => handovers.undecidedCount,
        drain: () => (handovers.hasDepartures ? handovers.awaitDepartures() : undefined),
        shutDown,
      };
      this.#room = await openRoom(host, this.#settings);
    } catch (error) {
      await this.#lease.release();
      throw error;
    }
    this.#lobby.setZoneName(this.name);
    this.#lobby.isFenced = () => this.#isOpen && !this.#lease.isHeld;
    this.#scheduleHeartbeat(POLL_MS);
  }

  async transfer(player: Player<State>, zone: string, to: Point): Promise<TransferResult> {
    const point = readTransfer({ name: this.name, world: this.#world }, player, zone, to);
    if (this.#leaving.has(player)) return { moved: false, reason: 'already-leaving' };
    const link = this.#links.get(player.context as object);
    if (!link || !player.isConnected) return fail(player, zone, 'not-connected');
    this.#leaving.add(player);
    try {
      return await this.#transfers.send({ player, link, zone, to: point });
    } finally {
      this.#leaving.delete(player);
    }
  }

  async close(): Promise<void> {
    if (this.#playersSentOn) await this.#playersSentOn;
    await this.#room?.close();
    // Colyseus does not wait if the room is already on its way out.
    await this.#closed;
  }

  #scheduleHeartbeat(delayMs: number): void {
    if (this.#isOpen) this.#heartbeat = setTimeout(() => this.#beat(), delayMs).unref();
  }

  async #beat(): Promise<void> {
    // The clients of a world that is disposed of try again at once. They get a moment to hear why it turns them away.
    if (this.#wasDeserted) return this.close().catch((error) => colyseus.logger.error(error));
    this.#wasDeserted = this.#lobby.isClosed && !this.#transfers.handovers.hasDepartures;
    // If Redis is away, the presence logs it.
    const renewal = await this.#lease.renew().catch(() => 'unsure');
    if (renewal === 'lost') return this.#giveWay().catch((error) => colyseus.logger.error(error));
    this.#scheduleHeartbeat(renewal === 'renewed' ? HEARTBEAT_MS : POLL_MS);
    if (renewal === 'renewed') this.#relist();
  }

  /** The driver has a connection of its own, and the lease must not wait for it. */
  #relist(): void {
    this.#relisting ??= this.#room
      ?.relist()
      .catch(() => {})
      .finally(() => {
        this.#relisting = undefined;
      });
  }

  async #giveWay(): Promise<void> {
    colyseus.logger.error(new Error(`hostZone: zone ${this.name} closes, because another process has taken its name`));
    this.#playersSentOn = this.#sendPlayersOn();
    await this.close();
    await this.#settings.onReplaced?.();
  }

  async #sendPlayersOn(): Promise<void> {
    const { handovers } = this.#transfers;
    // A successor that is fenced too stays so until it is alone.
    await this.#lease.release();
    // Only once every handover is settled is it known which players are this zone's.
    await handovers.close();
    await handovers.reportAgain();
    await this.#succession.sendPlayersOn();
  }

  readonly #adopt = async (offer: string): Promise<boolean> => {
    await this.#lease.whenHeld();
    if (!this.#isOpen) throw new Error(`zone ${this.name} has closed`);
    return this.#succession.adopt(offer);
  };

  readonly #connect = (link: ZoneLink, context: ZoneContext, { arriving, returning }: ZoneJoinOptions): Session => {
    const { handovers } = this.#transfers;
    this.#links.set(context, link);
    return gate(this.#world.connect(link, context), async (token, pass) => {
      if (!this.#lease.isHeld) await this.#lease.whenHeld();
      // The client may have given up meanwhile, and its hello must then settle no handover.
      if (!link.isOpen) return;
      const handover = handovers.find(token);
      const isElsewhere = handover && !(await handovers.settle(handover));
      const isNew = !this.#lobby.players.has(token);
      // A client with no token is logging in.
      const isUnexpected = arriving === true && !handover && isNew && token !== '';
      if (isElsewhere && returning !== true) link.close(handover.otherZone, FORWARD_CODE);
      else if (isUnexpected) link.close('the zone does not expect the player');
      else if (isNew && this.#room?.isOverbooked()) link.close('server-full');
      else {
        this.#succession.noteHello(token);
        pass();
      }
    });
  };
}

/**
 * Hosts a world in this process as the one Colyseus room of a zone. Call it once the Colyseus server is listening. It
 * rejects if any process that shares the server's presence hosts that name. On a new Redis, or after the name's last host
 * died, making sure of that takes four seconds. Starting the world is up to the caller. Needs Colyseus 0.18.17 or later.
 */
export async function hostZone<State extends object, Account = unknown>(
  world: World<State, Account>,
  options: ZoneOptions<State, Account>,
): Promise<Zone<State>> {
  checkColyseus('hostZone', '0.18.17');
  const lobby = lobbyOf<State>('hostZone', world);
  const settings = readZoneSettings<State>('hostZone', options);
  const { matchMaker } = colyseus;
  if (matchMaker.state !== matchMaker.MatchMakerState.READY)
    throw new Error('hostZone: no Colyseus server is listening');
  guardAgainstOutages();
  const zone = new HostedZone<State>(world, lobby, settings);
  await zone.open();
  return zone;
}
