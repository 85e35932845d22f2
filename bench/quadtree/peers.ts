import { Quadtree as QuadtreeTs, Rectangle } from '@timohausmann/quadtree-ts';
import { quadtree as d3Quadtree, type QuadtreeLeaf } from 'd3-quadtree';
import Flatbush from 'flatbush';
import KDBush from 'kdbush';
import RBush, { type BBox } from 'rbush';
import { touches } from '../rivals/box-search.ts';
import { type BoxWorld, LARGEST_SIDE } from '../workloads/boxes.ts';
import { DENSE_IDS } from '../workloads/ids.ts';
import type { BoxIndex, FindsNearest, FindsPairs, Hit, Movable } from './box-index.ts';

function touchesQuery(boxes: Float64Array, index: number, queries: Float64Array, at: number): boolean {
  return touches(boxes, 4 * index, queries[at], queries[at + 1], queries[at + 2], queries[at + 3]) === 1;
}

abstract class PeerIndex {
  readonly ids = DENSE_IDS;

  constructor(protected readonly world: BoxWorld) {}
}

export class FlatbushIndex extends PeerIndex implements BoxIndex, FindsNearest, FindsPairs {
  private tree = new Flatbush(1);

  load(): void {
    const { boxes, count } = this.world;
    const tree = new Flatbush(count);
    for (let at = 0; at < boxes.length; at += 4) tree.add(boxes[at], boxes[at + 1], boxes[at + 2], boxes[at + 3]);
    tree.finish();
    this.tree = tree;
  }

  search(queries: Float64Array, at: number): number[] {
    return this.tree.search(queries[at], queries[at + 1], queries[at + 2], queries[at + 3]);
  }

  nearest(queries: Float64Array, at: number, count: number): number[] {
    return this.tree.neighbors(queries[at], queries[at + 1], count);
  }

  pairs(): number[] {
    const pairs: number[] = [];
    for (let index = 0; index < this.world.count; index++) {
      for (const other of this.search(this.world.boxes, 4 * index)) if (other > index) pairs.push(index, other);
    }
    return pairs;
  }
}

type RBushItem = BBox & { data: number };

export class RBushIndex extends PeerIndex implements BoxIndex, Movable, FindsPairs {
  private readonly tree = new RBush<RBushItem>(16);
  private readonly items = Array.from({ length: this.world.count }, (_, data): RBushItem => {
    return { minX: Number.NaN, minY: Number.NaN, maxX: Number.NaN, maxY: Number.NaN, data };
  });

  /** When everything has moved, loading afresh is quicker than removing and inserting. */
  load(): void {
    for (const item of this.items) this.follow(item);
    this.tree.clear().load(this.items);
  }

  set(index: number): void {
    const item = this.items[index];
    this.tree.remove(item);
    this.follow(item);
    this.tree.insert(item);
  }

  search(queries: Float64Array, at: number): Hit[] {
    return this.tree.search({ minX: queries[at], minY: queries[at + 1], maxX: queries[at + 2], maxY: queries[at + 3] });
  }

  pairs(): number[] {
    const pairs: number[] = [];
    // The tree's own order keeps successive searches close together.
    for (const item of this.tree.all()) {
      for (const other of this.tree.search(item)) if (other.data > item.data) pairs.push(item.data, other.data);
    }
    return pairs;
  }

  private follow(item: RBushItem): void {
    const { boxes } = this.world;
    item.minX = boxes[4 * item.data];
    item.minY = boxes[4 * item.data + 1];
    item.maxX = boxes[4 * item.data + 2];
    item.maxY = boxes[4 * item.data + 3];
  }
}

/** kdbush holds points, so it stores least corners, and a query reaches back by the largest side. */
export class KdbushIndex extends PeerIndex implements BoxIndex {
  private tree = new KDBush(0);

  load(): void {
    const { boxes, count } = this.world;
    const tree = new KDBush(count, 16);
    for (let at = 0; at < boxes.length; at += 4) tree.add(boxes[at], boxes[at + 1]);
    this.tree = tree.finish();
  }

  search(queries: Float64Array, at: number): number[] {
    return this.tree
      .range(queries[at] - LARGEST_SIDE, queries[at + 1] - LARGEST_SIDE, queries[at + 2], queries[at + 3])
      .filter((index) => touchesQuery(this.world.boxes, index, queries, at));
  }
}

/** d3-quadtree holds points too, and is used as kdbush is. */
export class D3Index extends PeerIndex implements BoxIndex {
  private readonly indices = Array.from({ length: this.world.count }, (_, index) => index);
  private tree = d3Quadtree<number>();

  load(): void {
    const { boxes } = this.world;
    this.tree = d3Quadtree(
      this.indices,
      (index) => boxes[4 * index],
      (index) => boxes[4 * index + 1],
    );
  }

  search(queries: Float64Array, at: number): number[] {
    const hits: number[] = [];
    const minX = queries[at] - LARGEST_SIDE;
    const minY = queries[at + 1] - LARGEST_SIDE;
    this.tree.visit((node, x0, y0, x1, y1) => {
      if (x0 > queries[at + 2] || y0 > queries[at + 3] || x1 < minX || y1 < minY) return true;
      if (node.length) return false;
      for (let leaf: QuadtreeLeaf<number> | undefined = node; leaf; leaf = leaf.next) {
        if (touchesQuery(this.world.boxes, leaf.data, queries, at)) hits.push(leaf.data);
      }
      return true;
    });
    return hits;
  }
}

export class QuadtreeTsIndex extends PeerIndex implements BoxIndex {
  /** Its default of four levels is far too few here. */
  private readonly tree = new QuadtreeTs<Rectangle<number>>({
    width: this.world.bounds.maxX,
    height: this.world.bounds.maxY,
    maxObjects: 32,
    maxLevels: Math.floor(Math.log2(this.world.bounds.maxX / LARGEST_SIDE)),
  });

  /** Its `update` visits every node, so clearing and inserting is the quick way. */
  load(): void {
    this.tree.clear();
    for (let index = 0; index < this.world.count; index++) this.tree.insert(rectangle(this.world.boxes, 4 * index));
  }

  search(queries: Float64Array, at: number): Hit[] {
    return this.tree
      .retrieve(rectangle(queries, at))
      .filter(({ data = 0 }) => touchesQuery(this.world.boxes, data, queries, at));
  }
}

function rectangle(boxes: Float64Array, at: number): Rectangle<number> {
  const x = boxes[at];
  const y = boxes[at + 1];
  return new Rectangle({ x, y, width: boxes[at + 2] - x, height: boxes[at + 3] - y, data: at >> 2 });
}
