// Checks a map's size and costs, and makes the kernel's grid of them.

import { badNumber, checkChoice, checkInteger, checkOptions, outOfRange } from '../../common/check.ts';
import { checkArray, checkLength } from '../runtime/arrays.ts';
import { MAX_SIDE, MAX_TILES } from '../runtime/points.ts';
import { pathKernel, pathKernelFor } from './kernel.ts';
import { DIAGONALS, type HexLayout, type PathGridOptions } from './types.ts';

type Squares = Required<Omit<PathGridOptions, 'costs'>>;

/** How a map's tiles adjoin. */
export type Topology = Squares | { layout: HexLayout };

const MIN_COST = 1 / 16;
const MAX_COST = 256;

export function isCost(value: number): boolean {
  return typeof value === 'number' && (value === 0 || (value >= MIN_COST && value <= MAX_COST));
}

export function checkCost(method: string, name: string, value: number): void {
  if (!isCost(value)) throw badNumber(method, name, '0 for a wall, or a number from 1/16 to 256', value);
}

export function isDiagonalCost(value: number): boolean {
  return typeof value === 'number' && value >= 1 && value <= 2;
}

export function readSquares(method: string, options: Omit<PathGridOptions, 'costs'>): Squares {
  checkOptions(method, options);
  const { diagonals = 'no-cutting', diagonalCost = Math.SQRT2 } = options;
  checkChoice(method, 'diagonals', diagonals, DIAGONALS);
  if (!isDiagonalCost(diagonalCost)) throw badNumber(method, 'diagonalCost', 'a number from 1 to 2', diagonalCost);
  return { diagonals, diagonalCost };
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
export function createGrid(
  method: string,
  width: number,
  height: number,
  topology: Topology,
  costs: ArrayLike<number> | undefined,
): number {
  checkArea(method, width, height);
  if (costs !== undefined) checkLength(method, 'costs', costs, width * height, 'one number per tile');

  const { exports, memory } = pathKernelFor(method);
  const grid = exports.create();
  try {
    if ('layout' in topology) {
      exports.allocate(grid, width, height, DIAGONALS.indexOf('always'), 1);
      exports.makeHexes(grid, topology.layout.endsWith('q'), topology.layout.startsWith('even'));
    } else {
      exports.allocate(grid, width, height, DIAGONALS.indexOf(topology.diagonals), topology.diagonalCost);
    }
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
