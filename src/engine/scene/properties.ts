// What can be set on a node, with the default and the check of each.

import type { Point } from '../../../bindings/types.ts';
import { checkBoolean, checkChoice, checkInteger, checkObject, checkText } from '../../../common/check.ts';
import { checkAmount, checkPoint } from '../check.ts';
import { checkLook, type Look } from './look.ts';

/** The space that a node fills, in tiles: centred on its position, and up from it. It does not turn with the node. */
export interface Solid {
  /** Along x. */
  width: number;
  /** Along y. */
  depth: number;
  /** Up from the node. */
  height: number;
}

/** A node's properties. Each can also be read and set on the node itself. */
export interface NodeProperties {
  /** From its parent, within ±1e9: in tiles, or on the HUD in CSS pixels. */
  x: number;
  /** From its parent, as x is. */
  y: number;
  /** Its height above its parent. */
  z: number;
  /** From 0 to 1,000. It scales its look and its children. */
  scale: number;
  /** In radians, from x toward y. It turns its children about it, and in a top-down view or on the HUD its look too. */
  rotation: number;
  /** From 0 to 1. It multiplies that of its children. */
  alpha: number;
  /** False hides its children too, and none of them can be clicked. */
  visible: boolean;
  /** How it is drawn. Without one it cannot be clicked. Setting another restarts `lookTime`. */
  look: Look | undefined;
  /** Lower layers are drawn first, and depth orders each layer. By default it is its parent's, and at the root 0. */
  layer: number | undefined;
  /** Give one to a wall or a building. Without, a node is ordered as an actor is, or with a parent that has a look. */
  solid: Solid | undefined;
  /** A node with a tag is found by the scene's `within` and `nearest`. */
  tag: string | undefined;
  /** Whether pointers stop at it. By default they do if one of its behaviours has a pointer hook. */
  interactive: boolean | undefined;
  /** `'pixel'` lets pointers through where its look is transparent. */
  hitTest: 'bounds' | 'pixel';
  /** Draws it and its children once, into a bitmap that is kept until one of them changes. They are ordered as one. */
  cached: boolean;
  /** For a child of the HUD: the point of the screen that its position is measured from, from (0, 0) to (1, 1). */
  anchor: Point | undefined;
}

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
