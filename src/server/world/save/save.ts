// Writes a world as JSON.

import { checkOptionalFunction, checkOptions } from '../../../../common/check.ts';
import { toJsonText } from '../../../protocol/world/json.ts';
import type { Simulation } from '../simulation.ts';
import type { Player } from '../types.ts';
import { writeBehaviours, writeRevealed } from './behaviours.ts';
import { writeEntityFields } from './fields.ts';
import { writeOrder } from './orders.ts';
import type { SaveOptions, WorldSave } from './types.ts';
import { type Json, writeOptions } from './values.ts';

export const FORMAT = 'wayfield-world';
export const VERSION = 1;

export function copyJson(method: string, name: string, value: unknown): unknown {
  const text = toJsonText(method, name, value);
  return text === '' ? undefined : JSON.parse(text);
}

function writePlayer<State>(method: string, { token, data, privateState }: Player<State>, carried: unknown): Json {
  return writeOptions({
    token,
    data: copyJson(method, "its player's data", data),
    privateState: copyJson(method, "its player's private state", privateState),
    carried: copyJson(method, 'the result of carry', carried),
  });
}

export function saveWorld<State>(
  method: string,
  simulation: Simulation<State>,
  options: SaveOptions<State>,
): WorldSave {
  checkOptions(method, options);
  const { carry } = options;
  checkOptionalFunction(method, 'carry', carry);
  const { space, movement } = simulation;
  // The game's code runs first, so that the save is of one moment whatever that code does.
  const players = [...space.cores.values()].flatMap(({ player }) => player ?? []);
  const carried = new Map(players.map((player) => [player, carry?.(player)]));
  const entities = Array.from(space.cores.values(), (core) => {
    const { id, player } = core;
    const context = { method: `${method}: entity ${id}`, simulation };
    return writeOptions({
      id,
      ...writeEntityFields(core, context),
      order: writeOrder(core, context),
      behaviours: writeBehaviours(core),
      revealed: writeRevealed(core, context),
      player: player && writePlayer(context.method, player, carried.get(player)),
    });
  });
  return { format: FORMAT, version: VERSION, tick: movement.tick, lastId: space.lastId, entities };
}
