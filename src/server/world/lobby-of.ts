// How a zone reaches the inside of the world that it hosts. In Node the Colyseus entry is a bundle of its own, which shares
// no module with the world's, so the way in is a registered symbol and not a WeakMap.

import { wrongType } from '../../../common/check.ts';
import type { Lobby } from './lobby.ts';

const LOBBY = /* @__PURE__ */ Symbol.for('wayfield.lobby');

export function exposeLobby<State>(world: object, lobby: Lobby<State>): void {
  Object.defineProperty(world, LOBBY, { value: lobby });
}

export function lobbyOf<State>(method: string, world: object): Lobby<State> {
  if (!(LOBBY in world)) throw wrongType(method, 'world', 'a World', world);
  return world[LOBBY] as Lobby<State>;
}
