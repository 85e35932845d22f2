import type { MapSet } from '../workloads/maps.ts';
import type { Row } from './row.ts';
import type { Target } from './targets.ts';

export interface Settings {
  /** Tiny sizes, for a smoke test. */
  quick: boolean;
  maps: MapSet;
  /** Item counts to use in place of the usual ones. */
  sizes?: number[];
}

/** Everything that is measured of one kernel. */
export interface Suite {
  /** For a peer that starts asynchronously. It must have finished before any case is run. */
  load?(): Promise<void>;
  rows(settings: Settings): Row[];
  targets: Target[];
}

/** The item counts over which a target is averaged. */
export function sizesFor({ quick, sizes }: Settings): number[] {
  return sizes ?? (quick ? [200, 500] : [10_000, 100_000]);
}

export function formatCount(count: number): string {
  if (count >= 1e6) return `${count / 1e6}M`;
  return count >= 1e3 ? `${count / 1e3}k` : `${count}`;
}
