// What every kind of zone does alike in a transfer.

import type { Point } from '../../../bindings/index.ts';
import { checkObject, outOfRange, wrongType } from '../../../common/check.ts';
import { checkZoneName } from '../../protocol/zones.ts';
import { checkPlayer, checkPosition } from '../world/arguments.ts';
import type { Lobby } from '../world/lobby.ts';
import type { Admission, Player } from '../world/types.ts';
import type { World } from '../world/world.ts';
import type { Arrival, TransferResult, ZoneHooks } from './types.ts';

/** Checks the arguments of `Zone.transfer`, and returns a copy of the point. */
export function readTransfer<State extends object>(
  origin: { name: string; world: World<State> },
  player: Player<State>,
  zone: string,
  to: Point,
): Point {
  const method = 'Zone.transfer';
  checkPlayer(method, origin.world, player);
  checkZoneName(method, 'zone', zone);
  if (zone === origin.name) throw outOfRange(method, 'zone', 'another zone', zone);
  checkObject(method, 'to', to);
  const { x, y } = to;
  checkPosition(method, 'to.x', x);
  checkPosition(method, 'to.y', y);
  return { x, y };
}

export function askToAccept<State>(
  method: string,
  { accept }: ZoneHooks<State>,
  arrival: Arrival<State>,
): true | string {
  const answer = accept ? accept(arrival) : true;
  if (answer === true || typeof answer === 'string') return answer;
  throw wrongType(method, 'the result of accept', 'true or a string', answer);
}

/** All that a player takes out of a world, with the place that it leaves. What is undefined gets the next world's default. */
export function admissionOf<State>(lobby: Lobby<State>, player: Player<State>, carried: unknown): Admission<State> {
  const { entity, token, data } = player;
  const { x, y, speed, state, facing, body } = entity;
  const privateState = Object.keys(player.privateState).length > 0 ? player.privateState : undefined;
  const hidesRoute = entity.hidesRoute === lobby.hidesRoutes ? undefined : entity.hidesRoute;
  return { x, y, speed, state, facing, body, hidesRoute, privateState, token, data, carried };
}

export function fail<State>(player: Player<State>, zone: string, reason: string): TransferResult {
  player.send('transfer-failed', { zone, reason });
  return { moved: false, reason };
}
