import { digestPairs, PairDigest } from '../harness/digest.ts';
import type { Runner } from '../harness/row.ts';
import { squaredDistance } from '../rivals/box-search.ts';
import type { BoxWorld } from '../workloads/boxes.ts';
import type { Batch, BoxIndex, FindsNearest, FindsPairs, Hit, Movable } from './box-index.ts';

export const VIEW_SIDE = 256;
const NEAREST_COUNT = 8;

export interface Setup<Ability = unknown> {
  world: BoxWorld;
  create(world: BoxWorld): BoxIndex & Ability;
  /** The queries of one iteration. */
  queryCount: number;
}

/** What one row does with an index. */
export type Workload<Ability = unknown> = (setup: Setup<Ability>) => Runner;

/** Every box moves, and then the views are queried. */
export function frame(setup: Setup): Runner<Hit[][] | Batch> {
  return queryRunner(setup, VIEW_SIDE, {
    move: () => setup.world.patrols.stepAll(),
    run(index, queries) {
      index.load();
      return searchAll(index, queries);
    },
  });
}

/** A tenth of the boxes move, one call each, and then the views are queried. */
export function partialFrame(setup: Setup): Runner<Hit[][] | Batch> {
  let movers: Uint32Array;
  return queryRunner(setup, VIEW_SIDE, {
    move() {
      movers = setup.world.patrols.stepSome(setup.world.count / 10);
    },
    run(index, queries) {
      if (index.set) for (let i = 0; i < movers.length; i++) index.set(movers[i]);
      else index.load();
      return searchAll(index, queries);
    },
  });
}

/** One box moves before each query, which defeats an index that puts off its work and then rebuilds. */
export function interleaved(setup: Setup<Movable>): Runner<Hit[][] | Batch> {
  let movers: Uint32Array;
  return queryRunner(setup, VIEW_SIDE, {
    move() {
      movers = setup.world.patrols.stepSome(setup.queryCount);
    },
    run: (index, queries) =>
      eachQuery(queries, (at) => {
        index.set(movers[at >> 2]);
        return index.search(queries, at);
      }),
  });
}

/** Square queries, one call each, while nothing moves. */
export function searches(side: number): Workload {
  return (setup) => queryRunner(setup, side, { run: searchEach });
}

export function nearest(setup: Setup<FindsNearest>): Runner<number[][]> {
  const { world } = setup;
  const index = loaded(setup);
  const nextQueries = world.queries(setup.queryCount, 0);
  let queries: Float64Array;
  return {
    advance() {
      queries = nextQueries();
    },
    run: () => eachQuery(queries, (at) => index.nearest(queries, at, NEAREST_COUNT)),
    // Boxes at the same distance may come in any order, so distances are compared and not ids.
    answer: (lists) =>
      lists.flatMap((ids, i) =>
        ids.map((id) => squaredDistance(world.boxes, 4 * index.ids.indexOf(id), queries[4 * i], queries[4 * i + 1])),
      ),
    dispose: () => index.dispose?.(),
  };
}

export function pairs(setup: Setup<FindsPairs>): Runner<ArrayLike<number>> {
  const index = loaded(setup);
  return {
    run: () => index.pairs(),
    answer: (found) => digestPairs(found, index.ids, true),
    dispose: () => index.dispose?.(),
  };
}

/** Fills an empty index and asks it one question, so that work put off until the first query counts. */
export function bulkLoad({ world, create, queryCount }: Setup): Runner<Hit[]> {
  let index = create(world);
  return {
    advance() {
      index.dispose?.();
      index = create(world);
    },
    run() {
      index.load();
      return index.search(world.boxes, 0);
    },
    answer: (hits) => digestHits(index, [hits, ...searchEach(index, world.boxes.subarray(0, 4 * queryCount))]),
    dispose: () => index.dispose?.(),
  };
}

function loaded<Ability>({ world, create }: Setup<Ability>): BoxIndex & Ability {
  const index = create(world);
  index.load();
  return index;
}

function queryRunner<Ability>(
  setup: Setup<Ability>,
  side: number,
  iteration: { move?(): void; run(index: BoxIndex & Ability, queries: Float64Array): Hit[][] | Batch },
): Runner<Hit[][] | Batch> {
  const index = loaded(setup);
  const nextQueries = setup.world.queries(setup.queryCount, side);
  let queries: Float64Array;
  return {
    advance() {
      iteration.move?.();
      queries = nextQueries();
    },
    run: () => iteration.run(index, queries),
    answer: (hits) => digestHits(index, Array.isArray(hits) ? hits : splitBatch(hits)),
    dispose: () => index.dispose?.(),
  };
}

function eachQuery<Result>(queries: Float64Array, ask: (at: number) => Result): Result[] {
  const results = new Array<Result>(queries.length >> 2);
  for (let i = 0; i < results.length; i++) results[i] = ask(4 * i);
  return results;
}

function searchEach(index: BoxIndex, queries: Float64Array): Hit[][] {
  return eachQuery(queries, (at) => index.search(queries, at));
}

function searchAll(index: BoxIndex, queries: Float64Array): Hit[][] | Batch {
  return index.searchMany?.(queries) ?? searchEach(index, queries);
}

function splitBatch({ offsets, ids }: Batch): Hit[][] {
  return Array.from(offsets.subarray(1), (end, query) => [...ids.subarray(offsets[query], end)]);
}

function digestHits(index: BoxIndex, lists: Hit[][]): number[] {
  const digest = new PairDigest();
  lists.forEach((hits, query) => {
    for (const hit of hits) digest.add(query, typeof hit === 'number' ? index.ids.indexOf(hit) : (hit.data ?? -1));
  });
  return digest.answer;
}
