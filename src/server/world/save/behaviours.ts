// The saved behaviours of an entity, and what has been revealed to a player. Both name other entities by their ids, so
// they are put back once all entities are.

import { outOfRange, wrongType } from '../../../../common/check.ts';
import type { Body } from '../body.ts';
import { readChase, readFollowing, readWandering } from '../monsters/options.ts';
import { type Context, type Json, readOptions, readRecord, writeOptions } from './values.ts';

const CHASE_OPTIONS = ['target', 'range', 'among', 'reach', 'giveUpRange'];

function otherWithId<State>(
  { method, simulation }: Context<State>,
  name: string,
  id: unknown,
  self: Body<State>,
): Body<State> {
  const body = simulation.space.bodies.get(id as number);
  if (!body || body === self) throw outOfRange(method, name, 'the id of another entity in the save', id);
  return body;
}

/** A target or a leader that has just been removed is left out, as the next tick would drop it. */
export function writeBehaviours<State>({ ai }: Body<State>): Json | undefined {
  if (!ai) return undefined;
  const { chase, following, wandering } = ai;
  const target = chase?.target?.isRemoved === false ? chase.target.id : undefined;
  return writeOptions({
    chase: chase && (target ?? chase.range) !== undefined ? writeOptions({ ...chase, target }) : undefined,
    follow: following?.leader.isRemoved === false ? { ...following, leader: following.leader.id } : undefined,
    wander: wandering && { home: { ...wandering.home }, radius: wandering.radius, rest: wandering.rest },
  });
}

export function giveSavedBehaviours<State>(body: Body<State>, saved: unknown, context: Context<State>): void {
  const { method, simulation } = context;
  const { monsters, space, settings } = simulation;
  const { chase, follow, wander } = readRecord(method, 'behaviours', saved, ['chase', 'follow', 'wander']);
  if (chase !== undefined) {
    const options = readOptions(method, 'behaviours.chase', chase, CHASE_OPTIONS);
    const target =
      options.target === undefined ? undefined : otherWithId(context, 'behaviours.chase.target', options.target, body);
    monsters.chase(body, readChase(method, space, body, { ...options, target: target?.entity }));
  }
  if (follow !== undefined) {
    const options = readRecord(method, 'behaviours.follow', follow, ['leader', 'distance']);
    const leader = otherWithId(context, 'behaviours.follow.leader', options.leader, body);
    monsters.follow(body, readFollowing(method, leader, options));
  }
  if (wander !== undefined) {
    const options = readRecord(method, 'behaviours.wander', wander, ['home', 'radius', 'rest']);
    monsters.wander(body, readWandering(method, body, options, settings.random));
  }
}

export function writeRevealed<State>({ id }: Body<State>, { simulation }: Context<State>): number[] | undefined {
  const ids = simulation.space.reveals.targetsOf(id);
  return ids.length > 0 ? ids : undefined;
}

export function revealSaved<State>(body: Body<State>, saved: unknown, context: Context<State>): void {
  if (!Array.isArray(saved)) throw wrongType(context.method, 'revealed', 'an array', saved);
  for (const [index, id] of saved.entries()) {
    const target = otherWithId(context, `revealed[${index}]`, id, body);
    context.simulation.space.reveals.add(context.method, body.id, target.id);
  }
}
