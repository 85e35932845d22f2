// What the watchers of one cell might see, copied into columns once for them all. A crowd is also sorted into a fine
// grid of buckets, so that a watcher with a `maxVisible` reads only its nearest few.

import { LANES, Lanes } from '../common/lanes';
import { List } from '../common/list';
import { Cell, Group } from './cell';
import { Entity } from './entity';
import { Grid } from './grid';
import { reserve, reset } from './lists';
import { Instance } from './plane';
import { widen } from './traits';

const MIN_SORTED: i32 = 256;
const TARGETS_PER_BUCKET: i32 = 6;

@unmanaged
export class Candidates {
  /** The greatest radius in the columns. Anything larger than the watchers' range is in `largeTargets` instead. */
  radius: f32;
  /** Buckets along each axis; 1 if the columns are not sorted. */
  side: i32;
  minX: f64;
  minY: f64;
  bucketsPerUnit: f64;

  /** Gathers the current positions that may be seen from within `bounds`, with a squared leave range of `outer`. */
  gather(grid: Grid, instance: Instance, bounds: v128, outer: f32): void {
    const scratch = grid.scratch;
    const cells = scratch.nearCells;
    scratch.xs.length = 0;
    scratch.ys.length = 0;
    scratch.entities.length = 0;
    scratch.largeTargets.length = 0;
    scratch.globals.length = 0;
    this.radius = 0;
    this.side = 1;
    for (let which = 0; which < instance.planes.length; which++) {
      const plane = instance.planes[which];
      const limit = plane.reachFrom(outer);
      const isLarge = plane.radius * plane.radius > outer;
      plane.listCellsNear(bounds, limit, cells);
      for (let at = 0; at < cells.length; at++) {
        if (plane.isGlobal || isLarge) listPresent(cells[at], plane.isGlobal ? scratch.globals : scratch.largeTargets);
        else if (grid.distanceBetween(bounds, cells[at].bounds) <= limit) copyColumns(grid, cells[at], bounds, limit);
      }
      if (!plane.isGlobal && !isLarge && cells.length > 0) this.radius = max(this.radius, plane.radius);
    }
  }

  /** A counting sort, row by row, so that the buckets around a point are one stretch of the columns per row. */
  sortIntoBuckets(grid: Grid): void {
    const scratch = grid.scratch;
    const count = scratch.xs.length;
    if (count < MIN_SORTED) return;
    const xs = scratch.xs.items;
    const ys = scratch.ys.items;
    const entities = scratch.entities.items;
    let bounds = f32x4.splat(Infinity);
    for (let index = 0; index < count; index++) bounds = Cell.widen(bounds, xs[index], ys[index]);
    this.minX = f32x4.extract_lane(bounds, 0);
    this.minY = f32x4.extract_lane(bounds, 1);
    const extent = max(-f32x4.extract_lane(bounds, 2) - this.minX, -f32x4.extract_lane(bounds, 3) - this.minY);
    if (extent === 0) return;
    const side = i32(sqrt(f64(count / TARGETS_PER_BUCKET)));
    const starts = reset(scratch.buckets, side * side + 2);
    const unsorted = reset(scratch.unsorted, count);
    this.side = side;
    this.bucketsPerUnit = side / extent;
    starts.zero(0, side * side + 2);
    for (let index = 0; index < count; index++) {
      const bucket = this.bucketAt(ys[index] - this.minY) * side + this.bucketAt(xs[index] - this.minX);
      const entity = changetype<i32>(entities[index]);
      unsorted[index] = i32x4(reinterpret<i32>(xs[index]), reinterpret<i32>(ys[index]), entity, bucket);
      starts[bucket + 2] += 1;
    }
    for (let bucket = 2; bucket < side * side + 2; bucket++) starts[bucket] += starts[bucket - 1];
    for (let index = 0; index < count; index++) {
      const record = unsorted[index];
      const next = i32x4.extract_lane(record, 3) + 1;
      const to = starts[next];
      starts[next] = to + 1;
      xs[to] = f32x4.extract_lane(record, 0);
      ys[to] = f32x4.extract_lane(record, 1);
      entities[to] = changetype<Entity>(i32x4.extract_lane(record, 2));
    }
  }

  /** The squared distance beyond which a watcher sees nothing in the columns. */
  @inline reachFrom(outer: f32): f32 {
    return widen(outer, this.radius);
  }

  /** Fills `view` and `distances` with the columns' entities within the squared distance `limit`, and the large ones. */
  collect(grid: Grid, x: f32, y: f32, limit: f32): void {
    const scratch = grid.scratch;
    const large = scratch.largeTargets;
    const room = scratch.xs.length + large.length + scratch.globals.length + LANES;
    scratch.view.reset(room);
    scratch.distances.reset(room);
    const side = this.side;
    if (side === 1) {
      collectStretch(grid, 0, scratch.xs.length, x, y, limit);
    } else {
      const reach = Cell.coveringDistance(limit);
      const starts = scratch.buckets.items;
      const left = this.bucketAt(x - reach - this.minX);
      const right = this.bucketAt(x + reach - this.minX);
      const bottom = this.bucketAt(y + reach - this.minY);
      for (let row = this.bucketAt(y - reach - this.minY); row <= bottom; row++) {
        collectStretch(grid, starts[row * side + left], starts[row * side + right + 1], x, y, limit);
      }
    }
    for (let index = 0; index < large.length; index++) {
      scratch.distances.items[scratch.view.length] = grid.distance(large[index].x - x, large[index].y - y);
      scratch.view.push(large[index]);
    }
  }

  @inline private bucketAt(offset: f64): i32 {
    return max(0, min(i32(offset * this.bucketsPerUnit), this.side - 1));
  }
}

function listPresent(cell: Cell, entities: List<Entity>): void {
  for (let index = 0; index < cell.count; index++) {
    if (!cell.lane(index).isGhost) entities.push(cell.lane(index).entity);
  }
}

function copyColumns(grid: Grid, cell: Cell, bounds: v128, limit: f32): void {
  const scratch = grid.scratch;
  reserve(scratch.xs, cell.count + 2 * LANES);
  reserve(scratch.ys, cell.count + 2 * LANES);
  reserve(scratch.entities, cell.count + 2 * LANES);
  const xs = scratch.xs.items;
  const ys = scratch.ys.items;
  const entities = scratch.entities.items;
  const isSquare = grid.isSquare;
  let length = scratch.xs.length;
  for (let index = 0, count = cell.groupCount; index < count; index++) {
    const group: Group = cell.group(index);
    const mask = Lanes.atMost(Grid.distancesTo(isSquare, bounds, group.x, group.y), f32x4.splat(limit));
    xs.setVector(length, Lanes.pack(group.x, mask));
    ys.setVector(length, Lanes.pack(group.y, mask));
    entities.setVector(length, Lanes.pack(group.entities, mask));
    length += popcnt(mask);
  }
  scratch.xs.length = length;
  scratch.ys.length = length;
  scratch.entities.length = length;
}

function collectStretch(grid: Grid, start: i32, end: i32, x: f32, y: f32, limit: f32): void {
  const scratch = grid.scratch;
  const xs = scratch.xs.items;
  const ys = scratch.ys.items;
  const entities = scratch.entities.items;
  const found = scratch.view.items;
  const distances = scratch.distances.items;
  const isSquare = grid.isSquare;
  const eyeX = f32x4.splat(x);
  const eyeY = f32x4.splat(y);
  const limits = f32x4.splat(limit);
  let length = scratch.view.length;
  for (let index = start; index < end; index += LANES) {
    const distance = Grid.distances(
      isSquare,
      f32x4.sub(xs.getVector(index), eyeX),
      f32x4.sub(ys.getVector(index), eyeY),
    );
    let mask = Lanes.atMost(distance, limits);
    if (end - index < LANES) mask &= (1 << (end - index)) - 1;
    found.setVector(length, Lanes.pack(entities.getVector(index), mask));
    distances.setVector(length, Lanes.pack(distance, mask));
    length += popcnt(mask);
  }
  scratch.view.length = length;
}
