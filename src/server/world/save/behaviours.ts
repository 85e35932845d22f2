// The saved behaviours of an entity, and what has been revealed to a player. Both name other entities by their ids, so
// they are put back once all entities are.

import { outOfRange, wrongType } from '../../../../common/check.ts';
import type { EntityCore } from '../entity-core.ts';
import { readChase, readFollowing, readWandering } from '../monsters/options.ts';
import { type Context, type Json, readOptions, readRecord, writeOptions } from './values.ts';

const CHASE_OPTIONS = ['target', 'range', 'among', 'reach', 'giveUpRange'];

function otherWithId<State>(
  { method, simulation }: Context<State>,
  name: string,
  id: unknown,
  self: EntityCore<State>,
): EntityCore<State> {
  const core = simulation.space.cores.get(id as number);
  if (!core || core === self) throw outOfRange(method, name, 'the id of another entity in the save', id);
  return core;
}

/** A target or a leader that has just been removed is left out, as the next tick would drop it. */
export function writeBehaviours<State>({ ai }: EntityCore<State>): Json | undefined {
  if (!ai) return undefined;
  const { chase, following, wandering } = ai;
  const target = chase?.target?.isRemoved === false ? chase.target.id : undefined;
  return writeOptions({
    chase: chase && (target ?? chase.range) !== undefined ? writeOptions({ ...chase, target }) : undefined,
    follow: following?.leader.isRemoved === false ? { ...following, leader: following.leader.id } : undefined,
    wander: wandering && { home: { ...wandering.home }, radius: wandering.radius, rest: wandering.rest },
  });
}

export function giveSavedBehaviours<State>(core: EntityCore<State>, saved: unknown, context: Context<State>): void {
  const { method, simulation } = context;
  const { monsters, space, settings } = simulation;
  const { chase, follow, wander } = readRecord(method, 'behaviours', saved, ['chase', 'follow', 'wander']);
  if (chase !== undefined) {
    const options = readOptions(method, 'behaviours.chase', chase, CHASE_OPTIONS);
    const target =
      options.target === undefined ? undefined : otherWithId(context, 'behaviours.chase.target', options.target, core);
    monsters.chase(core, readChase(method, space, core, { ...options, target: target?.entity }));
  }
  if (follow !== undefined) {
    const options = readRecord(method, 'behaviours.follow', follow, ['leader', 'distance']);
    const leader = otherWithId(context, 'behaviours.follow.leader', options.leader, core);
    monsters.follow(core, readFollowing(method, leader, options));
  }
  if (wander !== undefined) {
    const options = readRecord(method, 'behaviours.wander', wander, ['home', 'radius', 'rest']);
    monsters.wander(core, readWandering(method, core, options, settings.random));
  }
}

export function writeRevealed<State>({ id }: EntityCore<State>, { simulation }: Context<State>): number[] | undefined {
  const ids = simulation.space.reveals.targetsOf(id);
  return ids.length > 0 ? ids : undefined;
}

export function revealSaved<State>(core: EntityCore<State>, saved: unknown, context: Context<State>): void {
  if (!Array.isArray(saved)) throw wrongType(context.method, 'revealed', 'an array', saved);
  for (const [index, id] of saved.entries()) {
    const target = otherWithId(context, `revealed[${index}]`, id, core);
    context.simulation.space.reveals.add(context.method, core.id, target.id);
  }
}
