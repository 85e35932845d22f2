// `findPaths`: many queries with the same options in one call.

import { create } from '../../common/heap';
import { throwLargeResult } from '../../common/host';
import { NO_FAULT } from '../../common/input';
import { List } from '../../common/list';
import { MAX_RESULT_LENGTH } from '../../common/results';
import { Slice } from '../../common/slice';
import { Path } from '../search/path';
import { advance } from './find-path';
import { PathSearch } from './path-search';

/** Far beyond any map, as in the wrapper. */
const FAR: f64 = f64(1 << 25);
/**
 * Linear memory never shrinks, so a result that will be rejected must not be stored. Paths after this many turns are
 * at first only counted, and are found again if the whole turns out to be within the limit.
 */
const TURNS_BEFORE_COUNTING: i32 = 1 << 22;

@unmanaged
export class Batch {
  costs: List<f64>;
  offsets: List<u32>;
  /** Packed points. */
  turns: List<u32>;

  static create(): Batch {
    const batch = create<Batch>();
    batch.costs = List.create<f64>();
    batch.offsets = List.create<u32>();
    batch.turns = List.create<u32>();
    return batch;
  }
}

function tileCoordinate(value: f64): i32 {
  return i32(floor(min(max(value, -FAR), FAR)));
}

function findPathOf(search: PathSearch, queries: Slice<f64>, index: i32): Path {
  search.beginAgain(tileCoordinate(queries[4 * index]), tileCoordinate(queries[4 * index + 1]));
  search.query.goals.add(f64x2(tileCoordinate(queries[4 * index + 2]), tileCoordinate(queries[4 * index + 3])));
  advance(search, i64.MAX_VALUE);
  return search.workspace.path;
}

function storeTurns(batch: Batch, path: Path): void {
  for (let turn = 0; turn < path.length; turn++) batch.turns.push(path[turn]);
}

/** Answers queries of four numbers each. Returns NO_FAULT, or the index of a number that is not finite. */
export function findPaths(search: PathSearch, queries: Slice<f64>, count: i32, batch: Batch): i32 {
  for (let index = 0; index < 4 * count; index++) {
    if (!isFinite(queries[index])) return index;
  }
  batch.costs.reset(count);
  batch.offsets.reset(count + 1);
  batch.offsets.push(0);
  batch.turns.length = 0;
  let turnCount = 0;
  let storedPaths = 0;
  for (let index = 0; index < count; index++) {
    const path = findPathOf(search, queries, index);
    if (turnCount < TURNS_BEFORE_COUNTING) {
      storeTurns(batch, path);
      storedPaths++;
    }
    turnCount += path.length;
    if (2 * turnCount > MAX_RESULT_LENGTH) throwLargeResult();
    batch.costs.push(path.cost);
    batch.offsets.push(2 * turnCount);
  }
  batch.turns.reserve(turnCount - batch.turns.length);
  for (let index = storedPaths; index < count; index++) storeTurns(batch, findPathOf(search, queries, index));
  return NO_FAULT;
}
