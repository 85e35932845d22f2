import { wrongType } from '../../../common/check.ts';
import { WORLD_FRAME_ID } from '../../protocol/world/commands.ts';
import type { Connection } from '../net/connection.ts';
import { Router } from '../net/router.ts';
import { checkZones, Zones } from '../zones/zones.ts';
import { checkWorld } from './lobby-of.ts';
import type { Link, Session } from './types.ts';
import type { World } from './world.ts';

/** A tick sends to every link after the caches have gone cold, and closures would be two more objects to fetch. */
class ConnectionLink implements Link {
  readonly copies = true;
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  send(bytes: Uint8Array): void {
    this.#connection.send(WORLD_FRAME_ID, bytes);
  }

  close(reason: string): void {
    this.#connection.close(reason);
  }
}

/**
 * Lets a router's connections join a world or `Zones`, whose `join` hook gets the `Connection` as its context. It takes the frames
 * of `WORLD_FRAME_ID` and leaves all others to the game, so a router serves one world or one `Zones`.
 */
export function serveWorld<State extends object>(world: World<State> | Zones<State>, router: Router): void {
  if (world instanceof Zones) checkZones('serveWorld', world);
  else checkWorld('serveWorld', world);
  if (!(router instanceof Router)) throw wrongType('serveWorld', 'router', 'a Router', router);
  const sessions = new Map<Connection, Session>();

  const receive = (connection: Connection, body: Uint8Array): void => {
    let session = sessions.get(connection);
    if (!session) {
      session = world.connect(new ConnectionLink(connection), connection);
      sessions.set(connection, session);
    }
    session.receive(body);
  };
  try {
    router.on(WORLD_FRAME_ID, receive);
  } catch (cause) {
    throw new RangeError('serveWorld: one world per router, and this one has a world; serve several as Zones', {
      cause,
    });
  }
  router.onStop((connection) => {
    sessions.get(connection)?.close();
    sessions.delete(connection);
  });
}
