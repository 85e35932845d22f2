// The grid benchmarks of the Moving AI Lab: `.map` and `.scen` files.

import type { Point } from '../../bindings/types.ts';
import { describe, wrongType } from '../../common/check.ts';

/** A map, ready for `new PathGrid(width, height, { costs })`. */
export interface MovingAiMap {
  /** In tiles. */
  width: number;
  /** In tiles. */
  height: number;
  /** Row by row: 1 for an open tile and 0 for a wall. */
  costs: Uint8Array;
}

/** A query with the length of its shortest path, 8-way and with no corner cutting. */
export interface MovingAiScenario {
  /** A tile, counted from the top left. */
  start: Point;
  /** A tile, counted from the top left. */
  goal: Point;
  /** As the file gives it, which is rounded. */
  length: number;
}

const TILE_COSTS: Partial<Record<string, number>> = { '.': 1, G: 1, S: 1, '@': 0, O: 0, T: 0, W: 0 };

/** A bucket and a map's name, then six integers and a length. The name may hold spaces. */
const SCENARIO_FIELDS = 9;
const INTEGER = /^\d{1,15}$/;
const DECIMAL = /^\d{1,15}(\.\d*)?(e[+-]?\d{1,2})?$/i;

/** Reads the lines that are not blank, without the space around them. */
class Lines {
  readonly #method: string;
  readonly #lines: string[];
  #number = 0;

  constructor(method: string, text: string) {
    if (typeof text !== 'string') throw wrongType(method, 'text', 'a string', text);
    this.#method = method;
    this.#lines = text.split(/\r\n?|\n/);
  }

  next(): string | undefined {
    while (this.#number < this.#lines.length) {
      // `trim` also drops a byte-order mark.
      const line = this.#lines[this.#number++].trim();
      if (line.includes('\0')) {
        throw this.error('the text holds NUL characters, so the file is binary, or UTF-16 that was read as UTF-8');
      }
      if (line) return line;
    }
    return undefined;
  }

  /** Returns the first group of `pattern`, which the next line must match. */
  header(pattern: RegExp, expected: string): string {
    const line = this.next();
    const match = line?.match(pattern);
    if (!match) throw this.unexpected(expected, line);
    return match[1];
  }

  unexpected(expected: string, found: string | undefined): RangeError {
    return this.error(`expected ${expected}, got ${found === undefined ? 'the end of the text' : describe(found)}`);
  }

  error(cause: string): RangeError {
    return new RangeError(`${this.#method}: line ${this.#number}: ${cause}`);
  }
}

/**
 * Reads a `.map` file. `.`, `G` and `S` are open, and `@`, `O`, `T` and `W` are walls. An error names the line.
 *
 * @example
 * ```js
 * import { PathGrid } from 'wayfield';
 * import { parseMovingAiMap } from 'wayfield/maps';
 *
 * const { width, height, costs } = parseMovingAiMap('type octile\nheight 1\nwidth 3\nmap\n.@.');
 * const grid = new PathGrid(width, height, { costs });
 * console.log(grid.getCost(0, 0), grid.getCost(1, 0)); // 1 0
 * ```
 */
export function parseMovingAiMap(text: string): MovingAiMap {
  const lines = new Lines('parseMovingAiMap', text);
  lines.header(/^type\s+(octile)$/i, '"type octile"');
  const height = Number(lines.header(/^height\s+0*([1-9]\d{0,8})$/i, '"height" and a positive integer'));
  const width = Number(lines.header(/^width\s+0*([1-9]\d{0,8})$/i, '"width" and a positive integer'));
  lines.header(/^(map)$/i, '"map"');

  // A header can claim any size, but the text cannot hold more tiles than characters.
  const costs = new Uint8Array(Math.min(width * height, text.length));
  for (let y = 0; y < height; y++) {
    const row = lines.next();
    if (row === undefined) throw lines.unexpected(`row ${y + 1} of ${height}`, row);
    if (row.length !== width) throw lines.error(`the row has ${row.length} tiles, but the width is ${width}`);
    for (let x = 0; x < width; x++) {
      const cost = TILE_COSTS[row[x]];
      if (cost === undefined) throw lines.unexpected(`one of . G S @ O T W in column ${x + 1}`, row[x]);
      costs[y * width + x] = cost;
    }
  }
  if (lines.next() !== undefined) throw lines.error(`there are more rows than the height of ${height}`);
  return { width, height, costs };
}

function parseScenario(line: string, lines: Lines): MovingAiScenario {
  const fields = line.split(/\s+/);
  // Fields are counted from the end, so one too many would shift them all, and pass for a word of the name.
  const hasExtraFields = fields.slice(1, 1 - SCENARIO_FIELDS).some((word) => /\.map$/i.test(word));
  if (fields.length < SCENARIO_FIELDS || hasExtraFields) {
    throw lines.error(`expected ${SCENARIO_FIELDS} fields, got ${fields.length}`);
  }
  const field = (index: number, name: string, pattern = INTEGER): number => {
    const value = fields.at(index) ?? '';
    if (!pattern.test(value)) throw lines.unexpected(`a number for the ${name}`, value);
    return Number(value);
  };
  field(0, 'bucket');
  field(-7, 'width');
  field(-6, 'height');
  return {
    start: { x: field(-5, "start's x"), y: field(-4, "start's y") },
    goal: { x: field(-3, "goal's x"), y: field(-2, "goal's y") },
    length: field(-1, 'length', DECIMAL),
  };
}

/** Reads a `.scen` file. Its lengths are rounded, some to two decimals. An error names the line. */
export function parseMovingAiScenarios(text: string): MovingAiScenario[] {
  const lines = new Lines('parseMovingAiScenarios', text);
  lines.header(/^version\s+(1(\.0+)?)$/i, '"version 1"');
  const scenarios: MovingAiScenario[] = [];
  for (let line = lines.next(); line !== undefined; line = lines.next()) scenarios.push(parseScenario(line, lines));
  return scenarios;
}
