// A map of hexes lies in the same arrays as one of squares. Every other row or column is shifted by half a tile, so a
// hex's six neighbours are six of the eight squares around it, and all that follows a mask of steps works unchanged.
//
//      NW   N   (NE)          (NW)   N   NE
//         W   ·   E              W   ·   E          in a row that is not shifted, and in one that is
//      SW   S   (SE)          (SW)   S   SE
//
// Distances are taken in doubled coordinates: half hexes along the shifted lines, and whole lines across them.

import { DIRECTION_COUNT, Directions } from './directions';
import { Layout } from './layout';

/** A hex lies in a row, in a shifted row, in a column, or in a shifted column. */
export const HEX_KIND_COUNT: i32 = 4;
/** By kind. */
const STEPS = memory.data<u8>([0b11110101, 0b01011111, 0b11010111, 0b01111101]);

/** By kind and direction: how far a step goes along and across. */
const LENGTHS = memory.data(HEX_KIND_COUNT * DIRECTION_COUNT * 2);

for (let entry = 0; entry < HEX_KIND_COUNT * DIRECTION_COUNT; entry++) {
  const kind = entry / DIRECTION_COUNT;
  const direction = entry % DIRECTION_COUNT;
  const along = kind < 2 ? Directions.stepX(direction) : Directions.stepY(direction);
  const across = kind < 2 ? Directions.stepY(direction) : Directions.stepX(direction);
  store<i8>(2 * entry, 2 * along + (across === 0 ? 0 : 1 - 2 * (kind & 1)), LENGTHS);
  store<i8>(2 * entry + 1, across, LENGTHS);
}

export class Hexes {
  @inline private static shiftAt(layout: Layout, x: i32, y: i32): i32 {
    return (Hexes.across(layout, x, y) ^ i32(layout.shiftsEvenLines)) & 1;
  }

  @inline static kindAt(layout: Layout, x: i32, y: i32): i32 {
    return 2 * i32(layout.shiftsColumns) + Hexes.shiftAt(layout, x, y);
  }

  @inline static stepsFrom(layout: Layout, x: i32, y: i32): i32 {
    return load<u8>(Hexes.kindAt(layout, x, y), STEPS);
  }

  /** The next of a hex's six directions, clockwise or with a `sign` of −1 the other way. */
  static turn(kind: i32, direction: i32, sign: i32): i32 {
    const next = Directions.turn(direction, sign);
    return Directions.has(load<u8>(kind, STEPS), next) ? next : Directions.turn(next, sign);
  }

  @inline static kindAfter(kind: i32, direction: i32): i32 {
    return kind ^ (Hexes.stepAcross(kind, direction) & 1);
  }

  @inline static stepAlong(kind: i32, direction: i32): i32 {
    return load<i8>(2 * (kind * DIRECTION_COUNT + direction), LENGTHS);
  }

  @inline static stepAcross(kind: i32, direction: i32): i32 {
    return load<i8>(2 * (kind * DIRECTION_COUNT + direction) + 1, LENGTHS);
  }

  @inline static across(layout: Layout, x: i32, y: i32): i32 {
    return select(x, y, layout.shiftsColumns);
  }

  @inline static along(layout: Layout, x: i32, y: i32): i32 {
    return 2 * select(y, x, layout.shiftsColumns) + Hexes.shiftAt(layout, x, y);
  }

  /** Twice the steps that cover so much along and across. Each step across also goes half a hex along for free. */
  @inline static halfSteps(along: i32, across: i32): i32 {
    return across + max(along, across);
  }

  static distance(layout: Layout, fromX: i32, fromY: i32, toX: i32, toY: i32): i32 {
    const along = Hexes.along(layout, toX, toY) - Hexes.along(layout, fromX, fromY);
    return Hexes.halfSteps(abs(along), abs(Hexes.across(layout, toX - fromX, toY - fromY))) >> 1;
  }
}
