import { checkCoordinate, checkObject, checkOptionalFunction, checkOptions } from '../../../common/check.ts';
import { ZinxId, type ZinxPosition, zinxMessages } from '../../protocol/zinx.ts';
import type { Connection } from '../net/connection.ts';
import { DEFAULT_LIMITS, type Limits } from '../net/limits.ts';
import { resolveOptions, type ServerOptions } from '../net/options.ts';
import { Router } from '../net/router.ts';
import { type Server, serve } from '../net/server.ts';
import { CellLayout, type ZinxGrid } from './cell-layout.ts';
import { MmoWorld, type ZinxPlayer } from './mmo-world.ts';

/** The defaults are those of zinx's mmo_game, but for the loopback address. */
export interface ZinxServerOptions extends Omit<ServerOptions, 'router'> {
  /** TCP. Default 8999; 0 picks a free port. */
  port?: number;
  /** Default: X from 85 to 410 in 10 columns, and Z from 75 to 400 in 20 rows. */
  grid?: ZinxGrid;
  /** Where a new player starts. Default: random integers, X from 160 to 209 and Z from 134 to 183. */
  spawn?: () => { x: number; z: number };
  /** As for `createServer`, but with 4,096 bytes a body, 2,000 messages a second and an hour idle. */
  limits?: Partial<Limits>;
  /** Runs once the player has logged in. Its id is the connection's property `'pid'`. */
  onStart?: (connection: Connection) => unknown;
  /** Runs once the player has left the world. */
  onStop?: (connection: Connection, reason: string) => unknown;
  /** Takes what a handler, a hook or `spawn` threw or rejected with. */
  onError?: (error: unknown, connection: Connection | undefined) => unknown;
}

/** A server for zinx's mmo_game clients. Its router takes your own message ids and hooks. */
export interface ZinxServer extends Server {
  /** By player id. It is live. */
  readonly players: ReadonlyMap<number, ZinxPlayer>;
  /** Opens the ports. If one fails, it rejects with nothing left open, and may be called again. */
  listen(): Promise<{ port: number; wsPort?: number }>;
}

const METHOD = 'createZinxServer';
const DEFAULT_PORT = 8999;
const DEFAULT_GRID: ZinxGrid = { minX: 85, maxX: 410, cntsX: 10, minY: 75, maxY: 400, cntsY: 20 };

// The body limit is zinx's MaxPacketSize. Its clients send no heartbeat, and may move on every rendered frame.
const ZINX_LIMITS: Limits = {
  ...DEFAULT_LIMITS,
  maxBodyBytes: 4096,
  maxMessagesPerSecond: 2000,
  idleTimeoutMs: 3_600_000,
};

function randomSpawn(): { x: number; z: number } {
  return { x: 160 + Math.floor(Math.random() * 50), z: 134 + Math.floor(Math.random() * 50) };
}

/** Rounded as on the wire, so that the server and the clients agree on the cell. */
function spawnPosition(spawned: { x: number; z: number }): ZinxPosition {
  checkObject(METHOD, 'spawn()', spawned);
  const { x, z } = spawned;
  checkCoordinate(METHOD, 'spawn().x', x);
  checkCoordinate(METHOD, 'spawn().z', z);
  return { x: Math.fround(x), y: 0, z: Math.fround(z), v: 0 };
}

function routeTo(world: MmoWorld, router: Router, spawn: () => { x: number; z: number }): void {
  router.onStart((connection) => {
    try {
      connection.setProperty('pid', world.join(connection, spawnPosition(spawn())));
    } catch (error) {
      connection.close('login-failed');
      throw error;
    }
  });
  router.onStop((connection) => world.leave(connection));
  router.on(ZinxId.talk, (connection, body) => {
    const talk = zinxMessages.Talk.decode(body);
    if (talk) world.talk(connection, talk.content);
  });
  router.on(ZinxId.move, (connection, body) => {
    const position = zinxMessages.Position.decode(body);
    // Four finite 32-bit floats cannot overflow a double.
    if (position && Number.isFinite(position.x + position.y + position.z + position.v))
      world.move(connection, position);
  });
}

/** A drop-in for zinx's mmo_game server: login, chat, moves and views. Nothing is opened until `listen`. */
export function createZinxServer(options: ZinxServerOptions = {}): ZinxServer {
  checkOptions(METHOD, options);
  const { port = DEFAULT_PORT, grid = DEFAULT_GRID, spawn = randomSpawn, onStart, onStop, onError } = options;
  const router = new Router();
  const settings = resolveOptions(METHOD, { ...options, port, router }, ZINX_LIMITS);
  for (const [name, value] of Object.entries({ spawn, onStart, onStop, onError })) {
    checkOptionalFunction(METHOD, name, value);
  }
  checkObject(METHOD, 'grid', grid);
  const world = new MmoWorld(new CellLayout(METHOD, 'grid.', grid));

  routeTo(world, router, spawn);
  if (onStart) router.onStart(onStart);
  if (onStop) router.onStop(onStop);
  if (onError) router.onError(onError);

  const server = serve(settings);
  return {
    router,
    connections: server.connections,
    players: world.players,
    listen: server.listen as ZinxServer['listen'],
    async close() {
      await server.close();
      world.dispose();
    },
  };
}
