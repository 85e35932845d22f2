// What the benchmark asks of the processes that hold its clients and servers.

import { PairDigest } from '../harness/digest.ts';
import type { Workload } from './workloads.ts';

/** A workload, and the side of its map. */
export type Clicks = Workload & { side: number };

export type ClientRequest =
  /** With `clicks`, the clients also ask to walk about. */
  | { type: 'join'; library: 'wayfield' | 'colyseus'; url: string; count: number; clicks?: Clicks }
  /** The answer is the `digestViews` of those clients at a tick. */
  | { type: 'digest'; url: string; tick: number; isQuantised: boolean };

export type ServerRequest =
  | { type: 'start'; quick: boolean }
  /** The answer is the time of each tick. */
  | { type: 'run'; ticks: number }
  | { type: 'check' };

/** An entity as a client sees it. */
export type SeenEntity = [index: number, x: number, y: number];

/** Format 2 sends direct moves in such parts of a tile. */
const PARTS_PER_TILE = 128;

/** A fingerprint of who sees whom, and where: as 32-bit floats, or if quantised in `PARTS_PER_TILE`. */
export function digestViews(views: readonly (readonly SeenEntity[])[], isQuantised: boolean): string {
  const digest = new PairDigest();
  const floats = new Float32Array(2);
  const bits = new Uint32Array(floats.buffer);
  views.forEach((view, watcher) => {
    for (const [index, x, y] of view) {
      floats.set([x, y]);
      if (isQuantised) floats.set(floats.map((value) => Math.round(value * PARTS_PER_TILE) + 0));
      digest.add(watcher * 65_537 + index, bits[0] ^ (bits[1] << 1));
    }
  });
  return digest.answer.join();
}
