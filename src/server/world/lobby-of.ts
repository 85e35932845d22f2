// How a zone reaches the inside of the world that it hosts. In Node the Colyseus entry is a bundle of its own, which shares
// no module with the world's, so the way in is a registered symbol and not a WeakMap.

import { disposed, wrongType } from '../../../common/check.ts';
import type { Lobby } from './lobby.ts';

const LOBBY = /* @__PURE__ */ Symbol.for('wayfield.lobby');

export function exposeLobby<State>(world: object, lobby: Lobby<State>): void {
  Object.defineProperty(world, LOBBY, { value: lobby });
}

/** Throws unless `world` is a world that has not been disposed of. */
export function lobbyOf<State>(method: string, world: object): Lobby<State> {
  const lobby = (world as { [LOBBY]?: Lobby<State> } | undefined)?.[LOBBY];
  if (!lobby) throw wrongType(method, 'world', 'a World', world);
  if (lobby.isClosed) throw disposed(method);
  return lobby;
}

/** The same, but a game's own stand-in for a world passes too. One may hand each link to one of several worlds. */
export function checkWorld(method: string, world: { players(): unknown }): void {
  if (typeof world?.players !== 'function' || LOBBY in world) lobbyOf(method, world);
}
