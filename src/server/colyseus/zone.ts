import type { Point } from '../../../bindings/index.ts';
import { FORWARD_CODE, type ZoneJoinOptions } from '../../protocol/zones.ts';
import { lobbyOf } from '../world/lobby-of.ts';
import type { Player, Session } from '../world/types.ts';
import type { World } from '../world/world.ts';
import { fail, readTransfer } from '../zones/transfer.ts';
import type { TransferResult, Zone } from '../zones/types.ts';
import { checkColyseus, colyseus } from './core.ts';
import { gate } from './gate.ts';
import { Lease } from './lease.ts';
import type { ZoneLink } from './link.ts';
import { guardAgainstOutages } from './outages.ts';
import { type OpenRoom, openRoom } from './room.ts';
import { readZoneSettings, type ZoneSettings } from './settings.ts';
import { Transfers } from './transfers.ts';
import type { ZoneContext, ZoneOptions } from './types.ts';

/** How often a zone makes sure that Redis still knows of it. */
const HEARTBEAT_MS = 1000;

class HostedZone<State extends object> implements Zone<State> {
  readonly name: string;
  readonly #world: World<State>;
  readonly #settings: ZoneSettings<State>;
  readonly #transfers: Transfers<State>;
  /** By their context, which is how a player names its link. */
  readonly #links = new WeakMap<object, ZoneLink>();
  readonly #leaving = new WeakSet<Player<State>>();
  readonly #lease: Lease;
  #room: OpenRoom | undefined;
  #isOpen = true;
  #heartbeat: NodeJS.Timeout | undefined;
  #closed: Promise<void> | undefined;

  constructor(world: World<State>, settings: ZoneSettings<State>) {
    this.name = settings.name;
    this.#world = world;
    this.#settings = settings;
    const { presence } = colyseus.matchMaker;
    this.#transfers = new Transfers(world, settings, presence);
    this.#lease = new Lease(presence, settings.address);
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
      if (!(await this.#lease.take())) throw new Error(`hostZone: zone ${this.name} is already hosted`);
      this.#room = await openRoom({ calls: this.#transfers, connect: this.#connect, shutDown }, this.#settings);
    } catch (error) {
      await this.#lease.release();
      throw error;
    }
    this.#scheduleHeartbeat();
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
    await this.#room?.close();
    // Colyseus does not wait if the room is already on its way out.
    await this.#closed;
  }

  #scheduleHeartbeat(): void {
    if (this.#isOpen) this.#heartbeat = setTimeout(() => this.#beat(), HEARTBEAT_MS).unref();
  }

  async #beat(): Promise<void> {
    try {
      if (await this.#lease.renew()) {
        await this.#room?.relist();
      } else {
        colyseus.logger.error(new Error(`hostZone: zone ${this.name} closes, because an earlier host of it is back`));
        await this.close();
      }
    } catch {
      // Redis is away, which the presence logs. The next beat tries again.
    }
    this.#scheduleHeartbeat();
  }

  readonly #connect = (link: ZoneLink, context: ZoneContext, { arriving, returning }: ZoneJoinOptions): Session => {
    const { handovers } = this.#transfers;
    this.#links.set(context, link);
    return gate(this.#world.connect(link, context), async (token, pass) => {
      const handover = handovers.find(token);
      const isElsewhere = handover && !(await handovers.settle(handover));
      if (isElsewhere && returning !== true) link.close(handover.otherZone, FORWARD_CODE);
      else if (arriving === true && !handover && this.#isUnknownToken(token))
        link.close('the zone does not expect the player');
      else pass();
    });
  };

  /** A client with no token is logging in. */
  #isUnknownToken(token: string): boolean {
    return token !== '' && !this.#world.players().some((player) => player.token === token);
  }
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
  const lobby = lobbyOf('hostZone', world);
  const settings = readZoneSettings<State>('hostZone', options);
  const { matchMaker } = colyseus;
  if (matchMaker.state !== matchMaker.MatchMakerState.READY)
    throw new Error('hostZone: no Colyseus server is listening');
  guardAgainstOutages();
  const zone = new HostedZone<State>(world, settings);
  await zone.open();
  lobby.setZoneName(zone.name);
  return zone;
}
