// The values of a save that JSON has no form for, and the checks that all of its parts share.

import type { MovementProfile } from '../../../../bindings/index.ts';
import { checkOptions, outOfRange } from '../../../../common/check.ts';
import type { Simulation } from '../simulation.ts';

export type Json = Record<string, unknown>;

/** What each part of a save is written and read with. `method` names the entity too. */
export interface Context<State> {
  readonly method: string;
  readonly simulation: Simulation<State>;
}

/** A key that is not known is damage, or comes from a later release. Either way its value must not be lost in silence. */
export function readRecord(method: string, name: string, value: unknown, keys: readonly string[]): Json {
  checkOptions(method, value, name);
  const unknownKey = Object.keys(value as Json).find((key) => !keys.includes(key));
  if (unknownKey !== undefined)
    throw outOfRange(method, `each key of ${name}`, 'one that this release knows', unknownKey);
  return value as Json;
}

/** Leaves out what is undefined, which a database might store as null, and spells out Infinity. */
export function writeOptions(options: object): Json {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  return Object.fromEntries(given.map(([key, value]) => [key, value === Infinity ? 'Infinity' : value]));
}

export function readOptions(method: string, name: string, saved: unknown, keys: readonly string[]): Json {
  const entries = Object.entries(readRecord(method, name, saved, keys));
  return Object.fromEntries(entries.map(([key, value]) => [key, value === 'Infinity' ? Infinity : value]));
}

export function nameOfProfile<State>({ method, simulation }: Context<State>, profile: MovementProfile): string {
  for (const [name, known] of simulation.settings.profiles) if (known === profile) return name;
  throw new Error(`${method}: its profile has no name; list it in the world's option profiles`);
}

export function profileNamed<State>({ method, simulation }: Context<State>, name: unknown): MovementProfile {
  const profile = simulation.settings.profiles.get(name as string);
  if (!profile) throw outOfRange(method, 'profile', "a name in the world's option profiles", name);
  return profile;
}
