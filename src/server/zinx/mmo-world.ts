import { BroadCastType, ZinxId, type ZinxPosition, zinxMessages } from '../../protocol/zinx.ts';
import type { Connection } from '../net/connection.ts';
import type { CellLayout } from './cell-layout.ts';
import { CellSets } from './cell-sets.ts';

/** A player of a zinx server. */
export interface ZinxPlayer {
  /** Counts up from 1, and is never reused. */
  readonly pid: number;
  /** Closing it makes the player leave. */
  readonly connection: Connection;
  /** The last that the client sent, which may be off the grid. */
  readonly position: Readonly<ZinxPosition>;
}

interface Player extends ZinxPlayer {
  position: ZinxPosition;
}

const METHOD = 'ZinxServer';
const { BroadCast, SyncPid, SyncPlayers } = zinxMessages;

function placeOf({ pid, position }: Player, tp: number): Uint8Array {
  return BroadCast.encode({ pid, tp, p: position });
}

function listOf(players: readonly Player[]): Uint8Array {
  return SyncPlayers.encode({ ps: players.map(({ pid, position }) => ({ pid, p: position })) });
}

function sendTo(players: Iterable<Player>, id: number, body: Uint8Array): void {
  for (const { connection } of players) connection.send(id, body);
}

/** The rules of zinx's mmo_game: who is told what, and in which order. A view is the 3 × 3 block round a player. */
export class MmoWorld {
  readonly players = new Map<number, Player>();
  readonly #byConnection = new Map<Connection, Player>();
  readonly #layout: CellLayout;
  readonly #cells: CellSets;
  #lastPid = 0;

  constructor(layout: CellLayout) {
    this.#layout = layout;
    this.#cells = new CellSets();
  }

  /** Returns the new player's id. */
  join(connection: Connection, position: ZinxPosition): number {
    const player = { pid: ++this.#lastPid, connection, position };
    const { pid } = player;
    const gid = this.#gidOf(position);
    const others = this.#playersIn(this.#layout.around(gid));
    this.#cells.add(METHOD, gid, pid);
    this.players.set(pid, player);
    this.#byConnection.set(connection, player);
    connection.send(ZinxId.syncPid, SyncPid.encode({ pid }));
    sendTo([player, ...others], ZinxId.broadCast, placeOf(player, BroadCastType.appear));
    connection.send(ZinxId.syncPlayers, listOf([player, ...others]));
    return pid;
  }

  leave(connection: Connection): void {
    const player = this.#byConnection.get(connection);
    if (!player) return;
    const { pid } = player;
    const gid = this.#gidOf(player.position);
    this.#cells.remove(METHOD, gid, pid);
    this.players.delete(pid);
    this.#byConnection.delete(connection);
    sendTo(this.#playersIn(this.#layout.around(gid)), ZinxId.playerLeft, SyncPid.encode({ pid }));
  }

  talk(connection: Connection, content: string): void {
    const player = this.#byConnection.get(connection);
    if (!player) return;
    const body = BroadCast.encode({ pid: player.pid, tp: BroadCastType.chat, content });
    sendTo(this.players.values(), ZinxId.broadCast, body);
  }

  move(connection: Connection, position: ZinxPosition): void {
    const player = this.#byConnection.get(connection);
    if (!player) return;
    const from = this.#gidOf(player.position);
    const to = this.#gidOf(position);
    const view = this.#layout.around(to);
    if (from !== to) {
      // Adding can throw, so it comes before any other change.
      this.#cells.add(METHOD, to, player.pid);
      this.#cells.remove(METHOD, from, player.pid);
    }
    player.position = position;
    if (from !== to) this.#changeView(player, this.#layout.around(from), view);
    sendTo(this.#playersIn(view), ZinxId.broadCast, placeOf(player, BroadCastType.moved));
  }

  dispose(): void {
    this.#cells.dispose();
  }

  #changeView(mover: Player, before: number[], after: number[]): void {
    const { connection } = mover;
    const lost = this.#playersIn(before.filter((gid) => !after.includes(gid)));
    sendTo(lost, ZinxId.playerLeft, SyncPid.encode({ pid: mover.pid }));
    for (const { pid } of lost) connection.send(ZinxId.playerLeft, SyncPid.encode({ pid }));

    const gained = this.#playersIn(after.filter((gid) => !before.includes(gid))).filter((other) => other !== mover);
    sendTo(gained, ZinxId.broadCast, placeOf(mover, BroadCastType.appear));
    // The Unity client loses all but the last of the spawns that come within one rendered frame, but takes a list whole.
    if (gained.length > 1) connection.send(ZinxId.syncPlayers, listOf(gained));
    else if (gained.length === 1) connection.send(ZinxId.broadCast, placeOf(gained[0], BroadCastType.appear));
  }

  #gidOf({ x, z }: ZinxPosition): number {
    return this.#layout.gidAt(x, z);
  }

  #playersIn(gids: number[]): Player[] {
    return this.#cells.idsIn(METHOD, gids).map((pid) => this.players.get(pid) as Player);
  }
}
