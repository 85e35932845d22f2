// The pruning rules of jump point search, and the shape of a jump: a sweep and then a run.

import { DIAGONALS, DIRECTION_COUNT, Directions, EAST, NORTH, SOUTH, WEST } from '../map/directions';
import { Diagonals } from '../map/tile-map';
import { Graph } from '../profile/graph';
import { Avoiding, Overlay } from './overlay';
import { PackedPoints } from './path';

const RULE_COUNT: i32 = 4;
const MASK_COUNT: i32 = 256;

/** Per diagonal rule, direction of arrival and mask of open neighbours, the directions in which to go on. */
const SUCCESSORS = memory.data(RULE_COUNT * DIRECTION_COUNT * MASK_COUNT);

// The masks below are turned so that the arrival is north.

/** The sides that are open where the tile behind them is a wall. */
function sidesPastWalls(open: i32): i32 {
  return (open & ~(open >> 1) & (1 << EAST)) | (open & ~(open << 1) & (1 << WEST));
}

/** The diagonals ahead of some sides. */
function aheadOf(sides: i32): i32 {
  return ((sides & (1 << EAST)) >> 1) | ((sides & (1 << WEST)) << 1);
}

/** The natural successors of a tile, and its forced ones. */
function findSuccessors(diagonals: Diagonals, arrival: i32, open: i32): i32 {
  const ahead = 1 << NORTH;
  const bothSides = (1 << EAST) | (1 << WEST);
  const pastWalls = sidesPastWalls(open);
  const isSweep = Directions.has(sweepsOf(diagonals), arrival);
  if (diagonals === Diagonals.NEVER) return ahead | (isSweep ? bothSides : pastWalls);
  const cutsCorners = diagonals !== Diagonals.NO_CUTTING;
  if (isSweep) return ahead | aheadOf(bothSides) | (cutsCorners ? pastWalls : 0);
  return ahead | (cutsCorners ? aheadOf(~open) : pastWalls | aheadOf(pastWalls));
}

for (let entry = 0; entry < RULE_COUNT * DIRECTION_COUNT * MASK_COUNT; entry++) {
  const arrival = (entry / MASK_COUNT) % DIRECTION_COUNT;
  const open = Directions.turnAll(entry % MASK_COUNT, -arrival);
  const successors = findSuccessors(entry / (DIRECTION_COUNT * MASK_COUNT), arrival, open);
  store<u8>(SUCCESSORS + entry, Directions.turnAll(successors, arrival));
}

/** The directions in which a jump sweeps. It runs in the other straight ones. */
export function sweepsOf(diagonals: Diagonals): i32 {
  return diagonals === Diagonals.NEVER ? (1 << NORTH) | (1 << SOUTH) : DIAGONALS;
}

export class Jumps {
  /** The directions in which to go on from a tile on regular ground. Some of them may lead into a wall. */
  @inline static successors(graph: Graph, avoided: Overlay | null, tile: i32, arrival: i32): i32 {
    // The moves tell of every neighbour that matters, unless they lack the diagonals.
    const isFourWay = graph.diagonals === Diagonals.NEVER;
    const open = isFourWay ? Avoiding.openAround(graph, avoided, tile) : Avoiding.moves(graph, avoided, tile);
    return load<u8>((graph.diagonals * DIRECTION_COUNT + arrival) * MASK_COUNT + open, SUCCESSORS);
  }

  /** Whether a sweep has a forced neighbour at a tile, which only cutting corners can give it. */
  @inline static isForced(graph: Graph, avoided: Overlay | null, tile: i32, direction: i32): bool {
    return popcnt(Jumps.successors(graph, avoided, tile, direction)) > 3;
  }

  /** Where the jump from one packed point to another turns from its sweep to its run. */
  @inline static corner(graph: Graph, from: u32, to: u32): u32 {
    const dx = PackedPoints.x(to) - PackedPoints.x(from);
    const dy = PackedPoints.y(to) - PackedPoints.y(from);
    if (graph.diagonals === Diagonals.NEVER) return from + (dy << 16);
    return PackedPoints.moved(from, Directions.toward(dx, dy), min(abs(dx), abs(dy)));
  }
}
