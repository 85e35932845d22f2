// The polygon of an area, and where a straight move crosses it.
//
// A point is inside by the even-odd rule, which like a tile includes the top and left borders but not the others. A
// move is cut wherever it meets an edge, and the middle of each piece is tested, so no width is too small to be
// noticed. An edge that the polygon runs along in both directions has no inside at all. It is a tripwire: crossing it
// is an entry and an exit.

import type { Box, Point } from '../../../../bindings/types.ts';

/** At this share of a move, the mover is inside from then on, or no longer. */
export interface Transition {
  readonly at: number;
  readonly isInside: boolean;
}

type Edge = readonly [Point, Point];

/** Positive on one side of the line through `a` and `b`, and negative on the other. */
function sideOf(a: Point, b: Point, { x, y }: Point): number {
  return (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
}

/** The share of a move at which it meets an edge. One that starts on the edge does not meet it. */
function intersect(from: Point, to: Point, [a, b]: Edge): number | undefined {
  const [before, after] = [sideOf(a, b, from), sideOf(a, b, to)];
  if (before === 0 || Math.sign(before) === Math.sign(after)) return undefined;
  return Math.sign(sideOf(from, to, a)) * Math.sign(sideOf(from, to, b)) > 0 ? undefined : before / (before - after);
}

export class Shape {
  readonly box: Box = { minX: Infinity, minY: Infinity, maxX: -Infinity, maxY: -Infinity };
  readonly #borders: Edge[] = [];
  readonly #tripwires: Edge[] = [];

  constructor(points: readonly Point[]) {
    const { box } = this;
    const keyOf = (a: Point, b: Point): string => `${a.x} ${a.y} ${b.x} ${b.y}`;
    const edges = points.map((point, index): Edge => [point, points[(index + 1) % points.length]]);
    const keys = new Set(edges.map(([a, b]) => keyOf(a, b)));
    for (const [a, b] of edges) {
      if (!keys.has(keyOf(b, a))) this.#borders.push([a, b]);
      else if (keyOf(a, b) < keyOf(b, a)) this.#tripwires.push([a, b]);
      box.minX = Math.min(box.minX, a.x);
      box.minY = Math.min(box.minY, a.y);
      box.maxX = Math.max(box.maxX, a.x);
      box.maxY = Math.max(box.maxY, a.y);
    }
  }

  contains({ x, y }: Point): boolean {
    let isInside = false;
    for (const [a, b] of this.#borders) {
      if (a.y > y !== b.y > y && x < a.x + ((y - a.y) * (b.x - a.x)) / (b.y - a.y)) isInside = !isInside;
    }
    return isInside;
  }

  /** How far a point is from the shape at the least. */
  clearanceOf({ x, y }: Point): number {
    const { minX, minY, maxX, maxY } = this.box;
    return Math.hypot(Math.max(minX - x, 0, x - maxX), Math.max(minY - y, 0, y - maxY));
  }

  /** In order, and in turns in and out. */
  transitions(from: Point, to: Point, startsInside: boolean): Transition[] {
    const intersections = (edges: Edge[]): number[] => edges.flatMap((edge) => intersect(from, to, edge) ?? []);
    const wireCrossings = new Set(intersections(this.#tripwires));
    const cuts = [...new Set([0, ...intersections(this.#borders), ...wireCrossings, 1])].sort((a, b) => a - b);
    const transitions: Transition[] = [];
    let isInside = startsInside;
    for (const [index, at] of cuts.entries()) {
      const middle = (at + cuts[index + 1]) / 2;
      const probe = at === 1 ? to : { x: from.x + middle * (to.x - from.x), y: from.y + middle * (to.y - from.y) };
      if (this.contains(probe) !== isInside) {
        isInside = !isInside;
        transitions.push({ at, isInside });
      } else if (!isInside && wireCrossings.has(at)) {
        transitions.push({ at, isInside: true }, { at, isInside: false });
      }
    }
    return transitions;
  }
}
