// What the benchmark asks of the process that holds its clients.

import { PairDigest } from '../harness/digest.ts';
import type { Workload } from './workloads.ts';

/** A workload, and the side of its map. */
export type Clicks = Workload & { side: number };

export type Order =
  /** With `clicks`, the clients also ask to walk about. */
  | { type: 'join'; library: 'wayfield' | 'colyseus'; url: string; count: number; clicks?: Clicks }
  /** The answer is the `digestViews` of those clients at a tick. */
  | { type: 'digest'; url: string; tick: number };

/** An entity as a client sees it. */
export type Sighting = [index: number, x: number, y: number];

/** A fingerprint of who sees whom, and where to the precision of a float. */
export function digestViews(views: readonly (readonly Sighting[])[]): string {
  const digest = new PairDigest();
  const floats = new Float32Array(2);
  const bits = new Uint32Array(floats.buffer);
  views.forEach((view, watcher) => {
    for (const [index, x, y] of view) {
      floats.set([x, y]);
      digest.add(watcher * 65_537 + index, bits[0] ^ (bits[1] << 1));
    }
  });
  return digest.answer.join();
}
