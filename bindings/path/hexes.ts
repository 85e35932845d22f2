// The geometry of hexes in offset coordinates. A line is a row where rows are shifted, and otherwise a column. Sums are
// easier in axial coordinates: `line`, and `slant`, which is the place along the line less half a hex for each line.

import type { Point } from '../types.ts';
import type { HexLayout } from './types.ts';

type Axial = readonly [slant: number, line: number];

/** Between the centres of two lines, where neighbouring centres are 1 apart. */
export const LINE_PITCH = Math.sqrt(3) / 2;
/** From a hex's centre to a corner. */
const CORNER_RADIUS = 1 / Math.sqrt(3);

const STEPS: readonly Axial[] = [
  [1, -1],
  [1, 0],
  [0, 1],
  [-1, 1],
  [-1, 0],
  [0, -1],
];

export class Hexes {
  readonly #shiftsColumns: boolean;
  readonly #shiftsEvenLines: boolean;

  constructor(layout: HexLayout) {
    this.#shiftsColumns = layout.endsWith('q');
    this.#shiftsEvenLines = layout.startsWith('even');
  }

  neighbours(tile: Point): Point[] {
    const [slant, line] = this.#toAxial(tile);
    return STEPS.map(([bySlant, byLine]) => this.#toTile(slant + bySlant, line + byLine));
  }

  distance(a: Point, b: Point): number {
    const [bySlant, byLine] = this.#stepBetween(a, b);
    return Math.max(Math.abs(bySlant), Math.abs(byLine), Math.abs(bySlant + byLine));
  }

  centreOf(tile: Point): Point {
    const [slant, line] = this.#toAxial(tile);
    return this.#orient(slant + line / 2 + this.#firstCentre, line * LINE_PITCH + CORNER_RADIUS);
  }

  /** Rounds the three cube coordinates, and mends the one that moved most. */
  tileAt(point: Point): Point {
    const { x: along, y: across } = this.#orient(point.x, point.y);
    const line = (across - CORNER_RADIUS) / LINE_PITCH;
    const slant = along - this.#firstCentre - line / 2;
    const exact = [slant, line, -slant - line];
    const cube = exact.map(Math.round);
    const moves = cube.map((value, axis) => Math.abs(value - exact[axis]));
    cube[moves.indexOf(Math.max(...moves))] -= cube[0] + cube[1] + cube[2];
    return this.#toTile(cube[0], cube[1]);
  }

  /** The ends of a walk from hex to hex, and the hexes where its direction changes. */
  turnsOf(walk: readonly Point[]): Point[] {
    const stepTo = (index: number): string => this.#stepBetween(walk[index - 1], walk[index]).join();
    return walk.filter((_, index) => index === 0 || index === walk.length - 1 || stepTo(index) !== stepTo(index + 1));
  }

  /** Where the centre of hex (0, 0) lies along its line. */
  get #firstCentre(): number {
    return this.#shiftsEvenLines ? 1 : 0.5;
  }

  /** Turns (along, across) into (x, y), and back. Adding 0 turns −0 into 0. */
  #orient(along: number, across: number): Point {
    return this.#shiftsColumns ? { x: across + 0, y: along + 0 } : { x: along + 0, y: across + 0 };
  }

  #drift(line: number): number {
    return this.#shiftsEvenLines ? Math.ceil(line / 2) : Math.floor(line / 2);
  }

  #toAxial({ x, y }: Point): Axial {
    const { x: along, y: line } = this.#orient(Math.floor(x), Math.floor(y));
    return [along - this.#drift(line), line];
  }

  #toTile(slant: number, line: number): Point {
    return this.#orient(slant + this.#drift(line), line);
  }

  #stepBetween(from: Point, to: Point): Axial {
    const [a, b] = [this.#toAxial(from), this.#toAxial(to)];
    return [b[0] - a[0], b[1] - a[1]];
  }
}
