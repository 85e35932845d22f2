// A table per block, of the cheapest cost from each of its ports to each other without leaving the block. A table is
// a function of the block's tiles alone, so an edit only marks it, and it is built again when it is next wanted.
//
// Building finds the costs to all 16 ports of one side at once, as four vectors per tile. It is the Bellman-Ford
// algorithm in raster order, as in a chamfer distance transform: a pass down the block relaxes the steps that lead up
// or left, a pass up relaxes the others, and they take turns until nothing improves.

import { allocate, free } from '../../common/heap';
import { Slice } from '../../common/slice';
import { DIRECTION_COUNT, Directions, EAST, SOUTH, WEST } from '../map/directions';
import { Rect, Rects } from '../map/rect';
import { BLOCK_PITCH, BLOCK_SIDE, Blocks, PORT_COUNT, SIDE_BYTES, SIDE_COUNT } from './blocks';
import { Graph } from './graph';

export const ROW_BYTES: i32 = PORT_COUNT * sizeof<f32>();
const CACHE_LINE: usize = 64;

/** The working copy of a block has a rim, so that every tile has eight neighbours. */
const WORK_STRIDE: i32 = BLOCK_SIDE + 2;
const DISTANCE_BYTES: i32 = WORK_STRIDE * WORK_STRIDE * SIDE_BYTES;
const STEP_BYTES: i32 = DIRECTION_COUNT * sizeof<f32>();
export const TABLE_SCRATCH_BYTES: i32 = DISTANCE_BYTES + BLOCK_SIDE * BLOCK_SIDE * STEP_BYTES;

/** A cost that falls by less than this factor is the same sum in another order. */
const ROUNDING: f32 = 1 + 4e-7;

/** It is followed in memory by two costs per port, and then by a row of costs for each open port. */
@unmanaged
export class BlockTable {
  /** One bit per port. */
  openPorts: u64;
  private rows: usize;
  leastCost: f32;
  isStale: bool;

  static create(openPorts: u64): BlockTable {
    const headBytes = offsetof<BlockTable>() + 2 * ROW_BYTES;
    const table = changetype<BlockTable>(allocate(headBytes + CACHE_LINE + usize(popcnt(openPorts)) * ROW_BYTES));
    table.openPorts = openPorts;
    table.rows = (changetype<usize>(table) + headBytes + CACHE_LINE - 1) & -CACHE_LINE;
    return table;
  }

  @inline isOpen(port: i32): bool {
    return ((this.openPorts >> port) & 1) !== 0;
  }

  /** The address of the costs from an open port. */
  @inline rowOf(port: i32): usize {
    return this.rows + usize(popcnt(this.openPorts & ((u64(1) << port) - 1))) * ROW_BYTES;
  }

  /** WebAssembly has no such instruction, but a load stays even if its value is unused, because it may trap. */
  @inline prefetch(port: i32): void {
    const row = this.rowOf(port);
    load<u8>(row);
    load<u8>(row, SIDE_BYTES);
    load<u8>(row, 2 * SIDE_BYTES);
    load<u8>(row, 3 * SIDE_BYTES);
  }

  @inline cost(from: i32, to: i32): f32 {
    return load<f32>(this.rowOf(from) + to * sizeof<f32>());
  }

  /**
   * The address of what the step to each port costs from the one before it on its side. The costs from the one after it
   * follow ROW_BYTES later.
   */
  @inline stepsAlong(side: i32): usize {
    return changetype<usize>(this) + offsetof<BlockTable>() + side * SIDE_BYTES;
  }
}

/** The working copy of a block. */
@unmanaged
class Work {
  /** The address of a tile's costs to the ports of one side. */
  @inline distancesAt(x: i32, y: i32): usize {
    return changetype<usize>(this) + ((y + 1) * WORK_STRIDE + x + 1) * SIDE_BYTES;
  }

  /** The address of what each step from a tile costs. One that is not allowed costs Infinity. */
  @inline stepsAt(x: i32, y: i32): usize {
    return changetype<usize>(this) + DISTANCE_BYTES + (y * BLOCK_SIDE + x) * STEP_BYTES;
  }

  @inline stepCost(x: i32, y: i32, direction: i32): f32 {
    return load<f32>(this.stepsAt(x, y) + direction * sizeof<f32>());
  }

  /** Returns the least cost of a tile. A step out of the block may be priced, because the rim is never reached. */
  priceSteps(graph: Graph, bounds: Rect): f32 {
    const impossible = f32x4.splat(Infinity);
    const lengths = f32x4(1, f32(Math.SQRT2), 1, f32(Math.SQRT2));
    const firstBits = i32x4(1, 2, 4, 8);
    let leastCost: f32 = Infinity;
    for (let y = 0; y < BLOCK_SIDE; y++) {
      for (let x = 0; x < BLOCK_SIDE; x++) {
        let northToSouthEast = impossible;
        let southToNorthWest = impossible;
        if (graph.fits(Rects.left(bounds) + x, Rects.top(bounds) + y)) {
          const tile = graph.tileAt(Rects.left(bounds) + x, Rects.top(bounds) + y);
          const above = graph.costs.getVector(tile - graph.stride - 1);
          const level = graph.costs.getVector(tile - 1);
          const below = graph.costs.getVector(tile + graph.stride - 1);
          const east = v128.shuffle<f32>(v128.shuffle<f32>(above, level, 1, 2, 6, 6), below, 0, 1, 2, 6);
          const west = v128.shuffle<f32>(v128.shuffle<f32>(below, level, 1, 0, 4, 4), above, 0, 1, 2, 4);
          const moves = i32x4.splat(graph.moves[tile]);
          const goesEast = i32x4.eq(v128.and(moves, firstBits), firstBits);
          const goesWest = i32x4.eq(v128.and(i32x4.shr_u(moves, 4), firstBits), firstBits);
          northToSouthEast = v128.bitselect(f32x4.mul(east, lengths), impossible, goesEast);
          southToNorthWest = v128.bitselect(f32x4.mul(west, lengths), impossible, goesWest);
          if (graph.costs[tile] < leastCost) leastCost = graph.costs[tile];
        }
        v128.store(this.stepsAt(x, y), northToSouthEast);
        v128.store(this.stepsAt(x, y), southToNorthWest, 16);
      }
    }
    return leastCost;
  }

  /** Finds each tile's costs to the open ports of a side. */
  solve(table: BlockTable, side: i32): void {
    for (let at = 0; at < DISTANCE_BYTES; at += 16) v128.store(changetype<usize>(this) + at, f32x4.splat(Infinity));
    let changedRows = 0;
    for (let lane = 0, port = side * BLOCK_SIDE; lane < BLOCK_SIDE; lane++, port++) {
      if (!table.isOpen(port)) continue;
      store<f32>(this.distancesAt(Blocks.portX(port), Blocks.portY(port)) + lane * sizeof<f32>(), 0);
      changedRows |= 1 << Blocks.portY(port);
    }
    // A pass visits only the rows that have changed since its last turn, and those after them.
    let forDown = changedRows;
    let forUp = changedRows;
    while (forDown | forUp) {
      forUp |= this.pass(forDown, 1);
      forDown = this.pass(forUp, -1);
      forUp = 0;
    }
  }

  /** Goes down the block, or up it with a `sign` of −1. Returns the rows that improved. */
  @inline private pass(changedRows: i32, sign: i32): i32 {
    const first = sign > 0 ? 0 : BLOCK_PITCH;
    // The four steps that lead back against the pass are this one and the next three.
    const back = sign > 0 ? WEST : EAST;
    let improvedRows = 0;
    for (let y = first; u32(y) < u32(BLOCK_SIDE); y += sign) {
      const rowBefore = sign > 0 ? (1 << y) >> 1 : 2 << y;
      if (!((changedRows | improvedRows) & ((1 << y) | rowBefore))) continue;
      let improved = i32x4.splat(0);
      for (let x = first; u32(x) < u32(BLOCK_SIDE); x += sign) {
        const steps = this.stepsAt(x, y);
        const along = v128.load32_splat(steps + back * sizeof<f32>());
        const behind = v128.load32_splat(steps + Directions.turn(back, 1) * sizeof<f32>());
        const across = v128.load32_splat(steps + Directions.turn(back, 2) * sizeof<f32>());
        const ahead = v128.load32_splat(steps + Directions.turn(back, 3) * sizeof<f32>());
        const at = this.distancesAt(x, y);
        improved = v128.or(improved, Work.relax(at, sign, along, behind, across, ahead));
        improved = v128.or(improved, Work.relax(at + 16, sign, along, behind, across, ahead));
        improved = v128.or(improved, Work.relax(at + 32, sign, along, behind, across, ahead));
        improved = v128.or(improved, Work.relax(at + 48, sign, along, behind, across, ahead));
      }
      improvedRows |= i32(v128.any_true(improved)) << y;
    }
    return improvedRows;
  }

  /** Returns the lanes that improved. */
  @inline private static relax(at: usize, sign: i32, along: v128, behind: v128, across: v128, ahead: v128): v128 {
    const column = sign * SIDE_BYTES;
    const rowBefore = at - WORK_STRIDE * column;
    const diagonal = f32x4.pmin(
      f32x4.add(v128.load(rowBefore - column), behind),
      f32x4.add(v128.load(rowBefore + column), ahead),
    );
    const old = v128.load(at);
    const fromRowBefore = f32x4.pmin(f32x4.pmin(diagonal, f32x4.add(v128.load(rowBefore), across)), old);
    const least = f32x4.pmin(fromRowBefore, f32x4.add(v128.load(at - column), along));
    v128.store(at, least);
    return f32x4.lt(f32x4.mul(least, f32x4.splat(ROUNDING)), old);
  }
}

function findOpenPorts(graph: Graph, bounds: Rect): u64 {
  let open: u64 = 0;
  for (let port = 0; port < PORT_COUNT; port++) {
    open |= u64(graph.fits(Rects.left(bounds) + Blocks.portX(port), Rects.top(bounds) + Blocks.portY(port))) << port;
  }
  return open;
}

function fillTable(table: BlockTable, graph: Graph, bounds: Rect, work: Work): void {
  table.leastCost = work.priceSteps(graph, bounds);
  for (let side = 0; side < SIDE_COUNT; side++) {
    work.solve(table, side);
    for (let rest = table.openPorts; rest; rest &= rest - 1) {
      const port = i32(ctz(rest));
      const distances = work.distancesAt(Blocks.portX(port), Blocks.portY(port));
      for (let at = 0; at < SIDE_BYTES; at += 16) {
        v128.store(table.rowOf(port) + side * SIDE_BYTES + at, v128.load(distances + at));
      }
    }
  }
  for (let port = 0; port < PORT_COUNT; port++) {
    const x = Blocks.portX(port);
    const y = Blocks.portY(port);
    const forward = Blocks.isVertical(port / BLOCK_SIDE) ? SOUTH : EAST;
    const dx = Directions.stepX(forward);
    const dy = Directions.stepY(forward);
    const fromBefore = port % BLOCK_SIDE > 0 ? work.stepCost(x - dx, y - dy, forward) : f32.POSITIVE_INFINITY;
    const fromAfter =
      port % BLOCK_SIDE < BLOCK_PITCH
        ? work.stepCost(x + dx, y + dy, Directions.opposite(forward))
        : f32.POSITIVE_INFINITY;
    store<f32>(table.stepsAlong(0) + port * sizeof<f32>(), fromBefore);
    store<f32>(table.stepsAlong(0) + port * sizeof<f32>(), fromAfter, ROW_BYTES);
  }
  table.isStale = false;
}

@unmanaged
export class BlockTables {
  /** Row by row. A block has no table until one is wanted. */
  private tables: Slice<BlockTable | null>;
  private across: i32;
  private count: i32;

  allocate(graph: Graph): void {
    this.across = Blocks.across(graph);
    this.tables = Slice.zeroed<BlockTable | null>(this.across * Blocks.down(graph));
    this.count = this.across * Blocks.down(graph);
  }

  destroy(): void {
    for (let index = 0; index < this.count; index++) free(this.tables[index]);
    free(this.tables);
    free(this);
  }

  invalidate(graph: Graph, places: Rect): void {
    const blocks = Blocks.over(graph, places);
    for (let row = Rects.top(blocks); row <= Rects.bottom(blocks); row++) {
      for (let column = Rects.left(blocks); column <= Rects.right(blocks); column++) {
        const table = this.tables[row * this.across + column];
        if (table) table.isStale = true;
      }
    }
  }

  /** `scratch` has TABLE_SCRATCH_BYTES. */
  @inline of(graph: Graph, column: i32, row: i32, scratch: usize): BlockTable {
    const table = this.tables[row * this.across + column];
    return table && !table.isStale ? changetype<BlockTable>(table) : this.build(graph, column, row, scratch);
  }

  buildAll(graph: Graph, scratch: usize): void {
    for (let index = 0; index < this.count; index++) {
      const column = index % this.across;
      const row = index / this.across;
      if (findOpenPorts(graph, Blocks.boundsOf(column, row))) this.of(graph, column, row, scratch);
    }
  }

  private build(graph: Graph, column: i32, row: i32, scratch: usize): BlockTable {
    const index = row * this.across + column;
    const bounds = Blocks.boundsOf(column, row);
    free(this.tables[index]);
    this.tables[index] = null;
    const table = BlockTable.create(findOpenPorts(graph, bounds));
    fillTable(table, graph, bounds, changetype<Work>(scratch));
    this.tables[index] = table;
    return table;
  }
}
