// Move orders, and when two of them ask for the same thing.

import type { Point, RouteOptions } from '../../bindings/index.ts';
import { tileAt } from './unit.ts';

/** Where a unit is to go. Nobody changes one once it is given. */
export interface MoveOrder {
  readonly to: Point;
  readonly options: RouteOptions;
}

export function distanceBetween(a: Point, b: Point): number {
  const dx = a.x - b.x;
  const dy = a.y - b.y;
  return Math.sqrt(dx * dx + dy * dy);
}

export function isSamePoint(a: Point, b: Point): boolean {
  return a.x === b.x && a.y === b.y;
}

export function isSameTile(a: Point, b: Point): boolean {
  return Math.floor(a.x) === Math.floor(b.x) && Math.floor(a.y) === Math.floor(b.y);
}

/** Leaves out `avoid` and `heightAt`, which a game may well make anew for each order. */
export function hasSameRules(a: RouteOptions, b: RouteOptions): boolean {
  return (
    a.size === b.size &&
    a.profile === b.profile &&
    a.closest === b.closest &&
    a.range === b.range &&
    a.radius === b.radius &&
    a.curve === b.curve &&
    a.maxCost === b.maxCost &&
    a.maxExpansions === b.maxExpansions &&
    a.usePrepared === b.usePrepared
  );
}

function hasSameTiles(a: readonly Point[] = [], b: readonly Point[] = []): boolean {
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++) if (!isSameTile(a[index], b[index])) return false;
  return true;
}

export function hasSameOptions(a: RouteOptions, b: RouteOptions): boolean {
  return a === b || (hasSameRules(a, b) && a.heightAt === b.heightAt && hasSameTiles(a.avoid, b.avoid));
}

function hasSameGoal({ to, options }: MoveOrder, other: Point, isExact: boolean): boolean {
  // With a profile, `range` is a true distance from the exact goal. Without one, it is measured between tiles.
  if (options.range ? options.profile : isExact) return isSamePoint(to, other);
  if (!isSameTile(to, other)) return false;
  // The centre of a unit of even size passes from one top-left tile to the next in the middle of a tile.
  return !options.profile || isSamePoint(tileAt(to, options), tileAt(other, options));
}

/** Whether the answer to one order is the answer to another. A route ends on the exact goal only if `isExact`. */
export function isSameOrder(a: MoveOrder, b: MoveOrder, isExact: boolean): boolean {
  return hasSameGoal(a, b.to, isExact) && hasSameOptions(a.options, b.options);
}
