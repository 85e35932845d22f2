// A table per block, of the cheapest cost from each of its ports to each other without leaving the block. A table is
// a function of the block's tiles alone, so an edit only marks it, and it is built again when it is next wanted.

import { allocate, free } from '../../common/heap';
import { Slice } from '../../common/slice';
import { Directions, EAST, SOUTH } from '../map/directions';
import { Rect, Rects } from '../map/rect';
import { BlockSolver } from './block-solver';
import { BLOCK_PITCH, BLOCK_SIDE, Blocks, PORT_COUNT, SIDE_BYTES, SIDE_COUNT } from './blocks';
import { Graph } from './graph';

export const ROW_BYTES: i32 = PORT_COUNT * sizeof<f32>();
const CACHE_LINE: usize = 64;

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

function findOpenPorts(graph: Graph, bounds: Rect): u64 {
  let open: u64 = 0;
  for (let port = 0; port < PORT_COUNT; port++) {
    open |= u64(graph.fits(Rects.left(bounds) + Blocks.portX(port), Rects.top(bounds) + Blocks.portY(port))) << port;
  }
  return open;
}

function fillTable(table: BlockTable, graph: Graph, bounds: Rect, solver: BlockSolver): void {
  table.leastCost = solver.priceSteps(graph, bounds);
  for (let side = 0; side < SIDE_COUNT; side++) {
    solver.solve(table.openPorts, side);
    for (let rest = table.openPorts; rest; rest &= rest - 1) {
      const port = i32(ctz(rest));
      const distances = solver.distancesAt(Blocks.portX(port), Blocks.portY(port));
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
    const fromBefore = port % BLOCK_SIDE > 0 ? solver.stepCost(x - dx, y - dy, forward) : f32.POSITIVE_INFINITY;
    const fromAfter =
      port % BLOCK_SIDE < BLOCK_PITCH
        ? solver.stepCost(x + dx, y + dy, Directions.opposite(forward))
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
    fillTable(table, graph, bounds, changetype<BlockSolver>(scratch));
    this.tables[index] = table;
    return table;
  }
}
