import type { Kernel } from 'wayfield';
import { digestPairs, PairDigest } from '../../bench/harness/digest.ts';
import type { Edit } from '../../bench/workloads/edits.ts';
import { DENSE_IDS } from '../../bench/workloads/ids.ts';
import type { PathQuery, Systems } from './systems.ts';

type Side = 'wasm' | 'js';

/** Milliseconds, summed over all calls. */
export type StageTimes = Record<Kernel, Record<Side, number>>;

/** Each side's paths are the cheapest to within 1e-4. Where several are, the sides may choose differently. */
const COST_TOLERANCE = 2e-4;

/** Gives every job to both sides, times them, and throws if their answers differ. It returns those of `wasm`. */
export class SideBySide implements Systems {
  readonly times: StageTimes = {
    path: { wasm: 0, js: 0 },
    quadtree: { wasm: 0, js: 0 },
    aoi: { wasm: 0, js: 0 },
    depth: { wasm: 0, js: 0 },
  };
  readonly #sides: Record<Side, Systems>;
  readonly #calls: Record<Kernel, number> = { path: 0, quadtree: 0, aoi: 0, depth: 0 };

  constructor(wasm: Systems, js: Systems) {
    this.#sides = { wasm, js };
  }

  findPaths(queries: readonly PathQuery[], edits: readonly Edit[]): ReturnType<Systems['findPaths']> {
    const costsOf = (paths: { cost: number }[]): number[] => paths.map(({ cost }) => cost);
    return this.#compare('path', (side) => side.findPaths(queries, edits), costsOf, COST_TOLERANCE);
  }

  cull(bodies: Float64Array, screens: Float64Array): ReturnType<Systems['cull']> {
    return this.#compare('quadtree', (side) => side.cull(bodies, screens), digestHits);
  }

  watch(positions: Float64Array): ReturnType<Systems['watch']> {
    return this.#compare('aoi', (side) => side.watch(positions), digestEvents);
  }

  sort(depths: Float64Array): Uint32Array {
    return this.#compare('depth', (side) => side.sort(depths), Array.from<number>);
  }

  dispose(): void {
    this.#sides.wasm.dispose();
    this.#sides.js.dispose();
  }

  #compare<T>(stage: Kernel, job: (side: Systems) => T, fingerprint: (answer: T) => number[], tolerance = 0): T {
    const run = (side: Side): T => {
      const start = performance.now();
      const answer = job(this.#sides[side]);
      this.times[stage][side] += performance.now() - start;
      return answer;
    };
    // Whoever goes second finds the input in the cache, so the sides take turns.
    const call = ++this.#calls[stage];
    const [wasm, js] = call % 2 ? [run('wasm'), run('js')] : [run('js'), run('wasm')].reverse();
    if (!agree(fingerprint(wasm), fingerprint(js), tolerance)) {
      throw new Error(`WASM and plain JS disagree at the ${stage} stage of tick ${call}`);
    }
    return wasm;
  }
}

function agree(first: number[], second: number[], tolerance: number): boolean {
  const isClose = (a: number, b: number): boolean => a === b || Math.abs(a - b) <= tolerance * Math.min(a, b);
  return first.length === second.length && first.every((value, index) => isClose(value, second[index]));
}

function digestHits({ offsets, ids }: ReturnType<Systems['cull']>): number[] {
  const digest = new PairDigest();
  for (let screen = 0; screen + 1 < offsets.length; screen++) {
    for (let at = offsets[screen]; at < offsets[screen + 1]; at++) digest.add(screen, ids[at]);
  }
  return digest.answer;
}

function digestEvents({ entered, left }: ReturnType<Systems['watch']>): number[] {
  return [...digestPairs(entered, DENSE_IDS), ...digestPairs(left, DENSE_IDS)];
}
