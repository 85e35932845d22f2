// What can be set on a node, with the default and the check of each.

import type { Point } from '../../../bindings/types.ts';
import { checkBoolean, checkChoice, checkInteger, checkObject, checkText } from '../../../common/check.ts';
import { checkAmount, checkPoint } from '../check.ts';
import { checkLook } from './look.ts';
import type { NodeProperties, Solid } from './types.ts';

export const DEFAULTS: Readonly<NodeProperties> = {
  x: 0,
  y: 0,
  z: 0,
  scale: 1,
  rotation: 0,
  alpha: 1,
  visible: true,
  look: undefined,
  layer: undefined,
  solid: undefined,
  tag: undefined,
  interactive: undefined,
  hitTest: 'bounds',
  cached: false,
  anchor: undefined,
};

const MAX_LAYER = 1_000_000;
const MAX_SCALE = 1000;

/** Returns the value to keep, which for a plain object is a frozen copy. */
type Reader<Value> = (method: string, name: string, value: Value) => Value;

function checked<Value>(check: (method: string, name: string, value: Value) => unknown): Reader<Value> {
  return (method, name, value) => {
    check(method, name, value);
    return value;
  };
}

function optional<Value>(read: Reader<Value>): Reader<Value | undefined> {
  return (method, name, value) => (value === undefined ? undefined : read(method, name, value));
}

function readSolid(method: string, name: string, solid: Solid): Solid {
  checkObject(method, name, solid);
  const copy = { width: solid.width, depth: solid.depth, height: solid.height };
  for (const [side, length] of Object.entries(copy)) checkAmount(method, `${name}.${side}`, length, 0);
  return Object.freeze(copy);
}

function readAnchor(method: string, name: string, anchor: Point): Point {
  checkPoint(method, name, anchor);
  return Object.freeze({ x: anchor.x, y: anchor.y });
}

export const READERS: { [Name in keyof NodeProperties]: Reader<NodeProperties[Name]> } = {
  x: checked(checkAmount),
  y: checked(checkAmount),
  z: checked(checkAmount),
  scale: checked((method, name, value) => checkAmount(method, name, value, 0, MAX_SCALE)),
  rotation: checked(checkAmount),
  alpha: checked((method, name, value) => checkAmount(method, name, value, 0, 1)),
  visible: checked(checkBoolean),
  look: optional(checked(checkLook)),
  layer: optional(checked((method, name, value: number) => checkInteger(method, name, value, -MAX_LAYER, MAX_LAYER))),
  solid: optional(readSolid),
  tag: optional(checked(checkText)),
  interactive: optional(checked(checkBoolean)),
  hitTest: checked((method, name, value) => checkChoice(method, name, value, ['bounds', 'pixel'])),
  cached: checked(checkBoolean),
  anchor: optional(readAnchor),
};

export const PROPERTY_NAMES = Object.keys(DEFAULTS) as (keyof NodeProperties)[];

/** The properties that are given, checked. An optional one that is given as undefined is unset. */
export function readProperties(method: string, given: Partial<NodeProperties>): Partial<NodeProperties> {
  const properties: Record<string, unknown> = {};
  for (const name of PROPERTY_NAMES) {
    const value = given[name];
    if (value !== undefined) properties[name] = READERS[name](method, name, value as never);
    else if (name in given && DEFAULTS[name] === undefined) properties[name] = undefined;
  }
  return properties;
}
