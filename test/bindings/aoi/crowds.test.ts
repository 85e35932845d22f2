// Worlds that are larger, or more lopsided, than the random scripts reach.

import { describe, it } from 'vitest';
import { type AoiEntityOptions, AoiGrid, type AoiOptions, SightGrid } from 'wayfield';
import { Random } from '../../../bench/workloads/random.ts';
import { expectSameTick, expectSameViews } from './compare.ts';
import { Twin } from './twin.ts';

interface World {
  name: string;
  side: number;
  grid?: Partial<AoiOptions>;
  optionsOf?: (id: number) => AoiEntityOptions;
}

const COUNT = 400;
const IDS = Array.from({ length: COUNT }, (_, id) => id);

const WORLDS: World[] = [
  { name: 'one range', side: 180 },
  { name: 'mixed ranges', side: 180, grid: { leaveRange: 14 }, optionsOf: (id) => ({ range: 4 + (id % 30) }) },
  { name: 'ranges far below the usual', side: 60, grid: { range: 1e6 }, optionsOf: () => ({ range: 4 }) },
  {
    name: 'ranges far above the usual',
    side: 120,
    grid: { range: 0 },
    optionsOf: (id) => ({ range: 9, watches: id < 99 }),
  },
  { name: 'few watchers', side: 120, optionsOf: (id) => ({ watches: id % 20 === 0 }) },
  { name: 'one who sees far', side: 400, optionsOf: (id) => ({ range: [1e15, 150][id] ?? 10 }) },
  { name: 'many instances', side: 12, optionsOf: (id) => ({ instance: id % 150 }) },
  { name: 'many globals', side: 180, optionsOf: (id) => ({ global: id % 4 === 0, watches: id % 9 === 0 }) },
  { name: 'a crush', side: 12, grid: { leaveRange: 12 }, optionsOf: (id) => ({ watches: id < 60, maxVisible: id }) },
  { name: 'a capped crowd', side: 9, optionsOf: (id) => ({ maxVisible: 1 + (id % 9), radius: id % 5 ? 0 : 2 }) },
  { name: 'a capped crowd with a margin', side: 30, grid: { leaveRange: 13 }, optionsOf: () => ({ maxVisible: 20 }) },
  { name: 'full margins', side: 40, grid: { leaveRange: 20 }, optionsOf: (id) => ({ watches: id < 40 }) },
  { name: 'sizes', side: 180, grid: { leaveRange: 12 }, optionsOf: (id) => ({ radius: id ? id % 7 : 90 }) },
  { name: 'two armies', side: 90, optionsOf: (id) => ({ team: 1 + (id % 2), watches: id < 6, range: 3 }) },
  { name: 'many parties', side: 250, grid: { leaveRange: 12 }, optionsOf: (id) => ({ team: id >> 2 }) },
];

describe('a crowd', () => {
  it.each(WORLDS)('with $name agrees with the twin', ({ side, grid: own, optionsOf }) => {
    const random = new Random(side);
    const options = { range: 10, ...own };
    const both = [new AoiGrid(options), new Twin(options)] as const;
    const [grid, twin] = both;
    const anywhere = () => [random.between(0, side), random.between(0, side)] as const;
    for (const movingShare of [1, 1, 0.02, 0.5, 1]) {
      for (const id of IDS) {
        const entity = twin.entities.get(id);
        const [x, y] = anywhere();
        const [dx, dy] = [random.between(-3, 3), random.between(-3, 3)];
        const fate = random.between(0, 1) / movingShare;
        for (const each of both) {
          if (!entity) each.add(id, x, y, optionsOf?.(id));
          else if (fate < 0.02) each.delete(id);
          else if (fate < 0.05) each.move(id, x, y);
          else if (fate < 1) each.move(id, entity.x + dx, entity.y + dy);
        }
      }
      expectSameTick(grid, twin);
      expectSameViews(grid, twin, IDS);
    }
    grid.dispose();
  });

  it.each([false, true])(
    'agrees with the twin through busy and quiet spells, zooms and doors (walls: %s)',
    (hasWalls) => {
      const random = new Random(2);
      const opaque = Array.from({ length: 900 }, () => Number(random.between(0, 1) < 0.08));
      const sight = new SightGrid(30, 30, { opaque });
      const options = { range: 10, leaveRange: 13, sight: hasWalls ? sight : undefined, tileSize: 2 };
      const both = [new AoiGrid(options), new Twin(options)] as const;
      const ids = IDS.slice(0, 80);
      for (const id of ids) {
        const [x, y] = [random.between(0, 60), random.between(0, 60)];
        for (const each of both) each.add(id, x, y, { team: id % 9 ? 0 : 1, radius: id === 7 ? 40 : 0 });
      }
      for (let tick = 0; tick < 40; tick++) {
        for (const id of tick % 20 < 10 ? ids : [tick]) {
          const { x, y } = both[1].get(id);
          const [dx, dy, range] = [random.between(-1, 1), random.between(-1, 1), random.between(8, 13)];
          for (const each of both) each.move(id, x + dx, y + dy);
          if (id % 4 === 0) for (const each of both) each.configure(id, { range });
        }
        sight.fill(random.between(0, 27), random.between(0, 27), 1, 3, tick % 2 === 0);
        expectSameTick(...both);
        expectSameViews(...both, ids);
      }
    },
  );

  it.each([0.02, 0.08, 0.3])('sees what `lineOfSight` does, near, far and at the edges, with %d walls', (share) => {
    const random = new Random(100 * share);
    const [width, height] = [45, 39];
    const opaque = Array.from({ length: width * height }, () => Number(random.between(0, 1) < share));
    using sight = new SightGrid(width, height, { opaque });
    const options = { range: 40, shape: 'square', sight } as const;
    const both = [new AoiGrid(options), new Twin(options)] as const;
    // A target stands on every tile, and on a ring of tiles off the map.
    const count = (width + 2) * (height + 2);
    const add = (id: number, watches: boolean) => {
      for (const each of both) each.add(id, (id % (width + 2)) - 0.5, Math.floor(id / (width + 2)) - 0.5, { watches });
    };
    for (let id = 0; id < count; id++) add(id, id % 41 === 0);
    expectSameTick(...both);
    both[0].dispose();
  });

  it('keeps its views while the cells of non-watchers widen, and narrow again as watchers arrive', () => {
    const random = new Random(4);
    const options = { range: 10, leaveRange: 12 };
    const both = [new AoiGrid(options), new Twin(options)] as const;
    for (const id of IDS) {
      const [x, y] = [random.between(0, 24), random.between(0, 24)];
      for (const each of both) each.add(id, x, y, { watches: id < 2 });
    }
    for (let tick = 0; tick < 6; tick++) {
      for (const id of IDS) {
        const { x, y } = both[1].get(id);
        const [dx, dy] = [random.between(-1, 1), random.between(-1, 1)];
        for (const each of both) each.move(id, Math.abs(x + dx), Math.abs(y + dy));
        if (tick === 3 && id < 140) for (const each of both) each.configure(id, { watches: true });
      }
      expectSameTick(...both);
      expectSameViews(...both, IDS);
    }
    both[0].dispose();
  });

  it('keeps its views, the margins included, while all its ranges grow or shrink many times over', () => {
    const random = new Random(1);
    const options = { range: 10, leaveRange: 14 };
    const both = [new AoiGrid(options), new Twin(options)] as const;
    const ids = IDS.slice(0, 120);
    for (const id of ids) {
      const [x, y] = [random.between(0, 90), random.between(0, 90)];
      for (const each of both) each.add(id, x, y, { watches: id % 4 > 0, maxVisible: id % 7 ? Infinity : 4 });
    }
    for (const range of [10, 8, 60, 45, 2, 10]) {
      for (const each of both) for (const id of ids.slice(20)) each.configure(id, { range });
      for (const each of both) for (const id of ids.slice(0, 10)) each.move(id, range % 7, id * 2.1);
      expectSameTick(...both);
      expectSameViews(...both, ids);
    }
  });
});
