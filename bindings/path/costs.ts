// Checks a map's size and costs, and makes the kernel's grid of them.

import { checkArray, checkLength } from '../runtime/arrays.ts';
import { badNumber, checkChoice, checkInteger, checkOptions, outOfRange } from '../runtime/check.ts';
import { pathKernel, pathKernelFor } from './kernel.ts';
import { MAX_SIDE, MAX_TILES } from './query.ts';
import { DIAGONALS, type PathGridOptions } from './types.ts';

const MIN_COST = 1 / 16;
const MAX_COST = 256;

function isCost(value: number): boolean {
  return typeof value === 'number' && (value === 0 || (value >= MIN_COST && value <= MAX_COST));
}

export function checkCost(method: string, name: string, value: number): void {
  if (!isCost(value)) throw badNumber(method, name, '0 for a wall, or a number from 1/16 to 256', value);
}

function checkArea(method: string, width: number, height: number): void {
  checkInteger(method, 'width', width, 1, MAX_SIDE);
  checkInteger(method, 'height', height, 1, MAX_SIDE);
  if (width * height > MAX_TILES)
    throw outOfRange(method, 'width × height', `at most ${MAX_TILES}, the limit`, width * height);
}

/** Checks `rows[y][x]`, and lays it out row by row. */
export function flattenRows(
  method: string,
  rows: ArrayLike<ArrayLike<number>>,
): { width: number; height: number; costs: Float32Array } {
  const height = checkArray(method, 'rows', rows, MAX_SIDE);
  if (height === 0) throw outOfRange(method, 'rows.length', 'at least 1', height);
  const width = checkArray(method, 'rows[0]', rows[0], MAX_SIDE);
  if (width === 0) throw outOfRange(method, 'rows[0].length', 'at least 1', width);
  checkArea(method, width, height);
  const costs = new Float32Array(width * height);
  for (let y = 0; y < height; y++) {
    const row = rows[y];
    checkLength(method, `rows[${y}]`, row, width, `row ${y} is not as long as the first`);
    for (let x = 0; x < width; x++) {
      const cost = row[x];
      if (!isCost(cost)) checkCost(method, `rows[${y}][${x}]`, cost);
      costs[y * width + x] = cost;
    }
  }
  return { width, height, costs };
}

function writeRow(method: string, address: number, costs: ArrayLike<number>, start: number, width: number): void {
  const { memory } = pathKernel.get();
  for (let index = start, at = address >>> 2; index < start + width; index++, at++) {
    const cost = costs[index];
    if (!isCost(cost)) checkCost(method, `costs[${index}]`, cost);
    memory.f32[at] = cost;
  }
}

/** Returns the address of a new grid. */
export function createGrid(method: string, width: number, height: number, options: PathGridOptions): number {
  checkArea(method, width, height);
  checkOptions(method, options);
  const { diagonals = 'no-cutting', costs } = options;
  const rule = checkChoice(method, 'diagonals', diagonals, DIAGONALS);
  if (costs !== undefined) checkLength(method, 'costs', costs, width * height, 'one number per tile');

  const { exports, memory } = pathKernelFor(method);
  const grid = exports.create();
  try {
    exports.allocate(grid, width, height, rule);
    for (let y = 0; y < height; y++) {
      const address = exports.costAddress(grid, 0, y);
      if (costs) writeRow(method, address, costs, y * width, width);
      else memory.f32.fill(1, address >>> 2, (address >>> 2) + width);
    }
    exports.adopt(grid);
    return grid;
  } catch (error) {
    exports.destroy(grid);
    throw error;
  }
}
