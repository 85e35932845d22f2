// Fields of view and lines of sight, from random clear tiles.

import type { Point } from 'wayfield';
import { type Adapter, type Implementation, implementationsOf, OURS, type Runner, TUNED } from '../harness/row.ts';
import { Shadowcaster } from '../rivals/sight/shadowcaster.ts';
import type { Terrain } from '../workloads/maps.ts';
import { Random } from '../workloads/random.ts';
import { clearTile, isClear, opacityOf, sightOf, TileComparison } from './comparison.ts';
import { ROT_JS, rotCaster } from './rot.ts';

const CHECKED_VIEWS = 100;

interface Caster {
  /** Writes the tiles that are seen, and returns their count. */
  cast(origin: Point): number;
  dispose?(): void;
}

const VIEW_ADAPTERS: Adapter<{ map: Terrain; radius: number; out: Uint32Array }, Caster>[] = [
  {
    name: ROT_JS,
    role: 'peer',
    create({ map, radius, out }) {
      let count = 0;
      const compute = rotCaster(map, opacityOf(map), radius, (tile) => {
        out[count++] = tile;
      });
      return {
        cast({ x, y }) {
          count = 0;
          compute(x, y);
          return count;
        },
      };
    },
  },
  {
    name: TUNED,
    role: 'rival',
    create({ map, radius, out }) {
      const caster = new Shadowcaster(map, radius);
      return { cast: ({ x, y }) => caster.fieldOfViewInto(out, x, y) };
    },
  },
  {
    name: OURS,
    role: 'ours',
    create({ map, radius, out }) {
      const grid = sightOf(map);
      return { cast: (origin) => grid.fieldOfViewInto(out, origin, radius), dispose: () => grid.dispose() };
    },
  },
];

export function fieldsOfView(map: Terrain, count: number, radius: number): Implementation[] {
  const random = new Random(21);
  const origins = Array.from({ length: count }, () => clearTile(map, random));
  const out = new Uint32Array(2 * (2 * radius + 1) ** 2);
  return VIEW_ADAPTERS.map(({ name, role, create }) => ({
    name,
    role,
    start(): Runner {
      const { cast, dispose } = create({ map, radius, out });
      return {
        run() {
          for (const origin of origins) cast(origin);
        },
        answer() {
          const [comparison, grid] = [new TileComparison(), sightOf(map)];
          for (const origin of origins.slice(0, CHECKED_VIEWS)) {
            comparison.compare(new Set(out.subarray(0, cast(origin))), new Set(grid.fieldOfView(origin, radius)));
          }
          grid.dispose();
          return comparison.grade(role);
        },
        dispose,
      };
    },
  }));
}

const LINE_ADAPTERS: Adapter<Terrain, { canSee(from: Point, to: Point): boolean; dispose?(): void }>[] = [
  {
    name: TUNED,
    role: 'rival',
    create(map) {
      const caster = new Shadowcaster(map, 0);
      return { canSee: (from, to) => caster.canSee(from.x, from.y, to.x, to.y) };
    },
  },
  { name: OURS, role: 'ours', create: sightOf },
];

/** Pairs of clear tiles, at most `range` apart on each axis. */
export function linesOfSight(map: Terrain, count: number, range: number): Implementation[] {
  const random = new Random(22);
  const pairs: { from: Point; to: Point }[] = [];
  while (pairs.length < count) {
    const from = clearTile(map, random);
    const [dx, dy] = [random.below(2 * range + 1) - range, random.below(2 * range + 1) - range];
    const to = { x: from.x + dx, y: from.y + dy };
    if ((dx !== 0 || dy !== 0) && isClear(map, to)) pairs.push({ from, to });
  }
  return implementationsOf(LINE_ADAPTERS, (create) => {
    const sight = create(map);
    const seen = new Uint8Array(count);
    return {
      run() {
        for (let index = 0; index < count; index++) seen[index] = +sight.canSee(pairs[index].from, pairs[index].to);
      },
      answer: () => seen,
      dispose: () => sight.dispose?.(),
    };
  });
}
