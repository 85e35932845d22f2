import { Quadtree } from 'wayfield';
import { type Adapter, OURS, TUNED } from '../harness/row.ts';
import { BoxScan } from '../rivals/box-scan.ts';
import type { BoxSearch } from '../rivals/box-search.ts';
import { LinkedGrid } from '../rivals/linked-grid.ts';
import { SortedGrid } from '../rivals/sorted-grid.ts';
import { type BoxWorld, LARGEST_SIDE } from '../workloads/boxes.ts';
import { DENSE_IDS, type IdScheme, listIds, RANDOM_IDS } from '../workloads/ids.ts';
import type { Batch, BoxIndex, FindsNearest, FindsPairs, Movable } from './box-index.ts';
import { D3Index, FlatbushIndex, KdbushIndex, QuadtreeTsIndex, RBushIndex } from './peers.ts';

class WayfieldIndex implements BoxIndex, Movable, FindsNearest, FindsPairs {
  private readonly tree: Quadtree;
  private readonly idList: Uint32Array;

  constructor(
    private readonly world: BoxWorld,
    readonly ids: IdScheme,
  ) {
    this.tree = new Quadtree({ bounds: world.bounds });
    this.idList = listIds(ids, world.count);
  }

  load(): void {
    this.tree.setMany(this.idList, this.world.boxes);
  }

  set(index: number): void {
    const { boxes } = this.world;
    const at = 4 * index;
    this.tree.set(this.idList[index], boxes[at], boxes[at + 1], boxes[at + 2], boxes[at + 3]);
  }

  search(queries: Float64Array, at: number): number[] {
    return this.tree.search(queries[at], queries[at + 1], queries[at + 2], queries[at + 3]);
  }

  searchMany(queries: Float64Array): Batch {
    return this.tree.searchMany(queries);
  }

  nearest(queries: Float64Array, at: number, count: number): number[] {
    return this.tree.nearest(queries[at], queries[at + 1], { count });
  }

  pairs(): Uint32Array {
    return this.tree.pairs();
  }

  dispose(): void {
    this.tree.dispose();
  }
}

abstract class GridIndex<Grid extends BoxSearch & { load(boxes: Float64Array): void }> implements BoxIndex {
  readonly ids = DENSE_IDS;

  constructor(
    protected readonly boxes: Float64Array,
    protected readonly grid: Grid,
  ) {}

  load(): void {
    this.grid.load(this.boxes);
  }

  search(queries: Float64Array, at: number): number[] {
    return this.grid.search(queries[at], queries[at + 1], queries[at + 2], queries[at + 3]);
  }

  searchMany(queries: Float64Array): Batch {
    return this.grid.searchMany(queries);
  }
}

class SortedGridIndex extends GridIndex<SortedGrid> implements FindsNearest, FindsPairs {
  constructor({ boxes, bounds }: BoxWorld) {
    super(boxes, new SortedGrid(bounds, 2 * LARGEST_SIDE));
  }

  nearest(queries: Float64Array, at: number, count: number): number[] {
    return this.grid.nearest(queries[at], queries[at + 1], count);
  }

  pairs(): Uint32Array {
    return this.grid.pairs();
  }
}

class LinkedGridIndex extends GridIndex<LinkedGrid> implements Movable {
  constructor({ boxes, bounds, count }: BoxWorld) {
    super(boxes, new LinkedGrid(bounds, 2 * LARGEST_SIDE, count));
  }

  set(index: number): void {
    const { boxes } = this;
    this.grid.set(index, boxes[4 * index], boxes[4 * index + 1], boxes[4 * index + 2], boxes[4 * index + 3]);
  }
}

class ScanIndex extends GridIndex<BoxScan> implements FindsPairs {
  constructor({ boxes }: BoxWorld) {
    super(boxes, new BoxScan());
  }

  pairs(): Uint32Array {
    return this.grid.pairs();
  }
}

function adapter<Index>(
  name: string,
  role: 'peer' | 'rival',
  IndexClass: new (world: BoxWorld) => Index,
): Adapter<BoxWorld, Index> {
  return { name, role, create: (world) => new IndexClass(world) };
}

export const rbush = adapter('rbush', 'peer', RBushIndex);
export const flatbush = adapter('flatbush', 'peer', FlatbushIndex);
export const kdbush = adapter('kdbush', 'peer', KdbushIndex);
export const d3 = adapter('d3-quadtree', 'peer', D3Index);
export const quadtreeTs = adapter('quadtree-ts', 'peer', QuadtreeTsIndex);
export const sortedGrid = adapter(`${TUNED}, sorted grid`, 'rival', SortedGridIndex);
export const linkedGrid = adapter(`${TUNED}, linked grid`, 'rival', LinkedGridIndex);
export const scan = adapter(`${TUNED}, no index`, 'rival', ScanIndex);

export const ours: Adapter<BoxWorld, WayfieldIndex>[] = [
  { name: OURS, role: 'ours', create: (world) => new WayfieldIndex(world, DENSE_IDS) },
  { name: `${OURS}, random ids`, role: 'ours', create: (world) => new WayfieldIndex(world, RANDOM_IDS) },
];
