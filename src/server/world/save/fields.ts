// The saved fields of an entity. Each is an option of `spawn`, whose checks then apply, so a new one needs only a row here.

import { readSight } from '../arguments.ts';
import type { EntityCore } from '../entity-core.ts';
import { type Context, type Json, nameOfProfile, profileNamed, readOptions, writeOptions } from './values.ts';

interface Field {
  /** JSON that shares nothing with the entity, or undefined to leave the field out. */
  write<State>(core: EntityCore<State>, context: Context<State>): unknown;
  /** The option of `spawn`. By default, the saved value itself. */
  read?<State>(saved: unknown, context: Context<State>): unknown;
  /** Only for the fields that every save has. */
  isRequired?: true;
}

const FIELDS: Record<string, Field> = {
  x: { write: ({ x }) => x + 0, isRequired: true },
  y: { write: ({ y }) => y + 0, isRequired: true },
  speed: { write: ({ speed }) => speed + 0, isRequired: true },
  state: { write: ({ state }) => state.copy(), isRequired: true },
  facing: { write: ({ facing }) => facing && { ...facing } },
  hidesRoute: {
    write: ({ hidesRoute }, { simulation }) => (hidesRoute === simulation.settings.hideRoutes ? undefined : hidesRoute),
  },
  profile: {
    write: ({ profile }, context) => profile && nameOfProfile(context, profile),
    read: (name, context) => profileNamed(context, name),
  },
  body: {
    write: ({ collider }) => collider && { ...collider.body },
    read: (body, { method }) => readOptions(method, 'body', body, ['radius', 'priority', 'fixed']),
  },
  sight: {
    write: ({ sight }) => sight && writeOptions(sight),
    read: (sight, { method }) => readOptions(method, 'sight', sight, Object.keys(readSight(method, {}))),
  },
};

export const FIELD_NAMES = Object.keys(FIELDS);

export function writeEntityFields<State>(core: EntityCore<State>, context: Context<State>): Json {
  return writeOptions(Object.fromEntries(FIELD_NAMES.map((name) => [name, FIELDS[name].write(core, context)])));
}

/** Returns the options of `spawn`, unchecked. */
export function readEntityFields<State>(saved: Json, context: Context<State>): Json {
  const options: Json = {};
  for (const [name, { read, isRequired }] of Object.entries(FIELDS)) {
    const value = saved[name];
    if (value !== undefined) options[name] = read ? read(value, context) : value;
    else if (isRequired) throw new TypeError(`${context.method}: ${name} is missing`);
  }
  return options;
}
