// Runs in the page. It mutates each part of each good call in turn, and lists what is not rejected as it should be.

import * as engine from 'wayfield/engine';
import * as inspector from 'wayfield/engine/inspector';
import { describe } from '../../../common/check.ts';
import { callsIn, createWorld, HOOKS, Lenient, OUTLIVING, type World } from './calls.ts';

const EXPORTS = { ...engine, ...inspector };
const NOT_OBJECTS = [null, Number.NaN, 'text', true];
const BAD = {
  number: [Number.NaN, Infinity, -Infinity, '1', 1n, null, [1]],
  string: [1, null, ['text'], Symbol()],
  boolean: [0, 'true', null],
  function: [1, 'call', null, {}],
};
/** These pass an argument on, and the error names the call that rejected it. */
const DELEGATES = {
  'new Game': /^new (Loop|Renderer)/,
  'Scene.add': /^SceneNode\.add/,
  'Walker.goTo': /^PathGrid\.findRoute/,
};

const isPlain = (value) => value?.constructor === Object;
const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, each]) => [key, change(each)]));

function unwrap(value) {
  if (value instanceof Lenient) return unwrap(value.value);
  if (Array.isArray(value)) return value.map(unwrap);
  return isPlain(value) ? mapValues(value, unwrap) : value;
}

/** Something of the same kind that has been disposed of, if its kind can be. */
function disposedLike(value, disposedWorld: World) {
  const kind = ['SceneNode', 'Scene', 'Game', 'Owner'].find((name) => value instanceof EXPORTS[name]);
  return kind ? [disposedWorld[kind]] : [];
}

/** Yields copies of a value, each with one part mutated, and the path to that part. */
function* mutate(given, disposedWorld: World, path: string) {
  const { value, alsoGood } = given instanceof Lenient ? given : new Lenient(given, []);
  if (alsoGood === 'anything') return;
  const bad = [...(BAD[typeof value] ?? NOT_OBJECTS)].filter((each) => !alsoGood.includes(each));
  if (Array.isArray(value)) bad.push({}, ...(value.length === 0 || alsoGood.includes('[]') ? [] : [[]]));
  else if (isPlain(value)) bad.push([1]);
  else if (typeof value === 'object' && value.constructor) bad.push({});
  for (const each of bad) yield { path: `${path} = ${describe(each)}`, value: each };
  if (!alsoGood.includes('disposed'))
    for (const each of disposedLike(value, disposedWorld))
      yield { path: `${path} disposed`, value: each, isDisposed: true };
  if (Array.isArray(value) || isPlain(value)) yield* mutateParts(value, disposedWorld, path);
}

function* mutateParts(whole, disposedWorld: World, path = '') {
  for (const [key, part] of Object.entries(whole)) {
    for (const mutated of mutate(part, disposedWorld, `${path}.${key}`))
      yield { ...mutated, value: Object.assign(unwrap(whole), { [key]: mutated.value }) };
  }
}

function invoke(world: World, label: string, values: unknown[]): unknown {
  const [, isNew, name, member, isSetter] = label.match(/^(new )?(\w+)(?:\.(\w+)(=)?)?/);
  if (isSetter) return Reflect.set(world[name], member, values[0]);
  if (member) return world[name][member](...values);
  return isNew ? new EXPORTS[name](...values) : EXPORTS[name](...values);
}

async function errorOf(call: () => unknown): Promise<Error | undefined> {
  try {
    await call();
  } catch (error) {
    return error;
  }
}

function membersOf(object: object): [string, PropertyDescriptor][] {
  const prototype = isPlain(object) ? object : Object.getPrototypeOf(object);
  return Object.entries(Object.getOwnPropertyDescriptors(prototype)).filter(([name]) => name !== 'constructor');
}

const partsOf = (world: World) => Object.entries(world).filter(([name]) => /^[A-Z]/.test(name));

/** All that can be read of the world. */
function stateOf(world: World): string {
  const read = (object: object) => membersOf(object).flatMap(([name, { get }]) => (get ? [object[name]] : []));
  const { Store, TileLayer, MessageBus, Events, Inspector, Owner, canvas, spareNode, sparePanel, spareScene } = world;
  const state = [
    [...partsOf(world).map(([, part]) => part), spareNode, sparePanel, spareScene.camera].map(read),
    [Store, TileLayer.get(1, 1) === world.image, MessageBus.has('chat'), MessageBus.has('server')],
    [Events.hasListener('error'), Inspector.isShown('cells'), Owner.holdingCount, world.spareGame.holdingCount],
    [canvas.width, canvas.style.cssText, canvas.tabIndex, document.body.childElementCount],
  ];
  const seen = (value) => (value instanceof engine.Owner ? value.isDisposed : value);
  return JSON.stringify(state, (_, value) => (Number.isNaN(value) ? 'NaN' : seen(value)));
}

function disposeAll(world: World): void {
  for (const part of Object.values(world)) {
    if ('dispose' in part) part.dispose();
  }
  document.body.replaceChildren();
}

/** Makes the good call, and returns the options that it read but was not given. */
async function optionsMissed(world: World, label: string, values: unknown[]): Promise<string[]> {
  const missed = new Set<string>();
  const get = (options, key) => {
    if (!(key in options)) missed.add(String(key));
    return options[key];
  };
  const watched = values.map((value) => (isPlain(value) ? new Proxy(value, { get }) : value));
  const result = invoke(world, label, watched);
  if (result instanceof engine.Game) result.dispose();
  if (label === 'sceneFromTiled') await result;
  return [...missed];
}

export async function findFaults(): Promise<{ faults: string[]; count: number }> {
  const faults: string[] = [];
  let count = 0;
  const disposedWorld = await createWorld();
  const disposedCalls = callsIn(disposedWorld);
  disposeAll(disposedWorld);
  for (const label of Object.keys(disposedCalls)) {
    const world = await createWorld();
    for (const part of [world.Events, world.MessageBus]) part.on('error', () => {});
    const good = callsIn(world)[label];
    const method = label.replace(/=$| \(.*/, '');
    const isNamed = ({ message }: Error) => message.startsWith(`${method}: `) || DELEGATES[method]?.test(message);
    let before = stateOf(world);
    for (const { path, value, isDisposed } of mutateParts(good, disposedWorld)) {
      count++;
      const error = await errorOf(() => invoke(world, label, value));
      const after = stateOf(world);
      const isRight = isDisposed
        ? /has been destroyed/.test(error?.message)
        : (error instanceof TypeError || error instanceof RangeError) && /, got /.test(error.message);
      if (!isRight || !isNamed(error)) faults.push(`${label} ${path}: ${error ?? 'accepted'}`);
      else if (after !== before) faults.push(`${label} ${path}: changed something`);
      before = after;
    }

    const [name, member] = method.split('.');
    if (member && (disposedWorld[name].dispose || name === 'SceneView')) {
      const error = await errorOf(() => invoke(disposedWorld, label, unwrap(good)));
      const isRejected = /has been (destroyed|disposed)/.test(error?.message) && isNamed(error);
      if (OUTLIVING.some((names) => names.test(label)) ? error : !isRejected)
        faults.push(`${label} when disposed: ${error ?? 'accepted'}`);
    }
    for (const key of await optionsMissed(world, label, unwrap(good)))
      faults.push(`${label}: ${key} is not in the table`);
    disposeAll(world);
  }
  return { faults, count };
}

/** The exports, and the methods and setters that take anything, that the table lacks. */
export async function findUnlisted(): Promise<string[]> {
  const world = await createWorld();
  const isClass = (value) => /^class\b/.test(String(value));
  const takesValues = (value) => typeof value === 'function' && !/^[^(]*\(\)/.test(String(value));
  const wanted = [
    // Only `add` makes a node.
    ...Object.entries(EXPORTS).flatMap(([name, value]) =>
      name === 'SceneNode' ? [] : isClass(value) ? `new ${name}` : name,
    ),
    ...partsOf(world).flatMap(([name, part]) =>
      membersOf(part).flatMap(([key, { set, value }]) =>
        set ? `${name}.${key}=` : takesValues(value) ? `${name}.${key}` : [],
      ),
    ),
  ];
  const classes = Object.keys(EXPORTS).filter((name) => isClass(EXPORTS[name]) && !(name in world));
  const listed = [...Object.keys(callsIn(world)), ...HOOKS];
  disposeAll(world);
  return [...classes, ...wanted.filter((name) => !listed.includes(name))];
}
