import { checkFinite, checkInteger, checkObject, describe, outOfRange, wrongType } from '../../common/check.ts';
import { typedArrayKind } from '../runtime/arrays.ts';
import type { Runtime } from '../runtime/kernel.ts';
import { MAX_SIDE } from '../runtime/points.ts';
import type { Point } from '../types.ts';
import type { PathExports } from './kernel.ts';

/** The way to a goal from every tile. It is a snapshot in plain data: later edits do not change it. */
export interface FlowField {
  /** The grid's, in tiles. */
  readonly width: number;
  /** The grid's, in tiles. */
  readonly height: number;
  /** Row by row, the cost from the tile to the goal; Infinity if there is no way. */
  readonly costs: Float32Array;
  /** Row by row, the next step: 0 to 7 in the order of `Direction`, 8 across a link, or 255 if there is none. */
  readonly directions: Uint8Array;
  /** If any step is across a link: by the index of its tile, that of the other end. */
  readonly links?: ReadonlyMap<number, number>;
  /** Infinity if there is no way, or the point is off the map. */
  costAt(x: number, y: number): number;
  /** The tile to step to, or the other end of a link. It is undefined on a goal, where there is no way, and off the map. */
  next(x: number, y: number): Point | undefined;
}

const STEPS_X = [0, 1, 1, 1, 0, -1, -1, -1];
const STEPS_Y = [-1, -1, 0, 1, 1, 1, 0, -1];
const ACROSS_LINK = 8;
const NO_STEP = 255;
const OFF_MAP = -1;

class Field implements FlowField {
  readonly costs: Float32Array;
  readonly directions: Uint8Array;
  declare links?: ReadonlyMap<number, number>;

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.costs = new Float32Array(width * height);
    this.directions = new Uint8Array(width * height);
  }

  costAt(x: number, y: number): number {
    const index = this.#indexAt('FlowField.costAt', x, y);
    return index === OFF_MAP ? Infinity : this.costs[index];
  }

  next(x: number, y: number): Point | undefined {
    const index = this.#indexAt('FlowField.next', x, y);
    const direction = index === OFF_MAP ? NO_STEP : this.directions[index];
    if (direction >= ACROSS_LINK) {
      const end = this.links?.get(index);
      return end === undefined ? undefined : { x: end % this.width, y: Math.floor(end / this.width) };
    }
    return { x: Math.floor(x) + STEPS_X[direction], y: Math.floor(y) + STEPS_Y[direction] };
  }

  #indexAt(method: string, x: number, y: number): number {
    checkFinite(method, 'x', x);
    checkFinite(method, 'y', y);
    return x >= 0 && y >= 0 && x < this.width && y < this.height ? Math.floor(y) * this.width + Math.floor(x) : OFF_MAP;
  }
}

/** `structuredClone` and `postMessage` keep a field's data, but not its methods. */
export const FlowField = {
  /** A working copy of a field that has been through them. */
  from(data: Omit<FlowField, 'costAt' | 'next'>): FlowField {
    const method = 'FlowField.from';
    checkObject(method, 'data', data);
    const { width, height, costs, directions, links } = data;
    checkInteger(method, 'data.width', width, 1, MAX_SIDE);
    checkInteger(method, 'data.height', height, 1, MAX_SIDE);
    for (const [name, array, kind] of [
      ['costs', costs, 'Float32Array'],
      ['directions', directions, 'Uint8Array'],
    ] as const) {
      if (typedArrayKind(array) !== kind) throw wrongType(method, `data.${name}`, `a ${kind}`, array);
      if (array.length !== width * height)
        throw outOfRange(method, `data.${name}.length`, `${width * height}`, array.length);
    }
    if (links !== undefined && describe(links) !== '[object Map]')
      throw wrongType(method, 'data.links', 'a Map', links);
    const field = new Field(width, height);
    field.costs.set(costs);
    field.directions.set(directions);
    if (links) field.links = new Map(links);
    return field;
  },
};

/** The field to write to: `out` if it is given and suits the grid, or else a new one. */
export function fieldFor(method: string, out: FlowField | undefined, width: number, height: number): FlowField {
  if (out === undefined) return new Field(width, height);
  if (typedArrayKind(out?.costs) !== 'Float32Array' || typedArrayKind(out.directions) !== 'Uint8Array') {
    throw wrongType(method, 'out', 'a FlowField', out);
  }
  if (out.width !== width) throw outOfRange(method, 'out.width', `${width}, as the grid's`, out.width);
  if (out.height !== height) throw outOfRange(method, 'out.height', `${height}, as the grid's`, out.height);
  // An array that was transferred to a worker is empty.
  const length = Math.min(out.costs.length, out.directions.length);
  if (length < width * height) throw outOfRange(method, "the length of out's arrays", `${width * height}`, length);
  return out;
}

export function readField({ exports, memory }: Runtime<PathExports>, field: FlowField): void {
  const count = field.width * field.height;
  const costs = memory.addressOf(exports.fieldCostList()) >>> 2;
  const directions = memory.addressOf(exports.fieldDirectionList());
  field.costs.set(memory.f32.subarray(costs, costs + count));
  field.directions.set(memory.u8.subarray(directions, directions + count));
  const ends = memory.toArray(exports.fieldLinkList());
  if (ends.length === 0 && !field.links) return;
  const links = new Map<number, number>();
  for (let at = 0; at < ends.length; at += 2) links.set(ends[at], ends[at + 1]);
  (field as Field).links = links.size > 0 ? links : undefined;
}
