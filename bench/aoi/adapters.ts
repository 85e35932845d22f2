import { AoiGrid, SightGrid } from 'wayfield';
import { type Adapter, type Identity, OURS, TUNED } from '../harness/row.ts';
import { CrossingAoi } from '../rivals/crossing-aoi.ts';
import { ListAoi } from '../rivals/list-aoi.ts';
import { MoverAoi } from '../rivals/mover-aoi.ts';
import { Shadowcaster } from '../rivals/sight/shadowcaster.ts';
import type { AoiUpdates, Sight } from '../rivals/views.ts';
import { type Crowd, RANGE, TILE_SIZE } from '../workloads/crowd.ts';
import { DENSE_IDS, type IdScheme, listIds, RANDOM_IDS } from '../workloads/ids.ts';
import type { Terrain } from '../workloads/maps.ts';
import { KdbushAoi, NineCellAoi } from './peers.ts';

/** A large crowd joins over several ticks, to keep the first events within reason. */
const JOINERS_PER_TICK = 100_000;

export interface Events {
  entered: ArrayLike<number>;
  left: ArrayLike<number>;
}

/** Follows one crowd, which has already joined. */
export interface Tracker {
  readonly ids: IdScheme;
  /** Learns, outside the timing, that only these entities have moved. */
  expect?(movers: Uint32Array): void;
  tick(): Events;
  updates?(): AoiUpdates;
  dispose?(): void;
}

export type AoiAdapter = Adapter<Crowd, Tracker>;

class WayfieldTracker implements Tracker {
  private readonly grid: AoiGrid;
  private readonly sight: SightGrid | undefined;
  private moverIds: Uint32Array;
  private moverPositions: Float64Array;

  constructor(
    private readonly crowd: Crowd,
    readonly ids: IdScheme,
  ) {
    const { bounds, leaveRange, maxVisible, positions, ranges, walls } = crowd;
    this.sight =
      walls && new SightGrid(walls.width, walls.height, { opaque: walls.costs.map((cost) => +(cost === 0)) });
    this.grid = new AoiGrid({ range: RANGE, leaveRange, bounds, sight: this.sight, tileSize: TILE_SIZE });
    this.moverIds = listIds(ids, crowd.count);
    this.moverPositions = positions;
    this.moverIds.forEach((id, index) => {
      const range = ranges[index];
      const options = range === 0 ? { watches: false } : { range, maxVisible };
      const isOrdinary = range === RANGE && maxVisible === undefined;
      this.grid.add(id, positions[2 * index], positions[2 * index + 1], isOrdinary ? undefined : options);
      if ((index + 1) % JOINERS_PER_TICK === 0) this.grid.tick();
    });
    this.grid.tick();
  }

  expect(movers: Uint32Array): void {
    const { positions } = this.crowd;
    this.moverIds = movers.map(this.ids.idOf);
    this.moverPositions = new Float64Array(2 * movers.length).map((_, at) => positions[2 * movers[at >> 1] + (at & 1)]);
  }

  tick(): Events {
    const { zoomers, ranges } = this.crowd;
    for (let index = 0; index < zoomers; index++) this.grid.configure(this.ids.idOf(index), { range: ranges[index] });
    this.grid.moveMany(this.moverIds, this.moverPositions);
    return this.grid.tick();
  }

  updates(): AoiUpdates {
    return this.grid.updates();
  }

  dispose(): void {
    this.grid.dispose();
    this.sight?.dispose();
  }
}

/** Adapts a JavaScript implementation. It is told who moved, as ours is. */
function plain(
  identity: Identity,
  build: (crowd: Crowd) => { tick(positions: Float64Array, movers?: Uint32Array): Events; updates?(): AoiUpdates },
): AoiAdapter {
  return {
    ...identity,
    create(crowd) {
      const aoi = build(crowd);
      const { positions, count } = crowd;
      for (let joined = 0; joined < count; joined += JOINERS_PER_TICK) {
        aoi.tick(positions.subarray(0, 2 * (joined + JOINERS_PER_TICK)));
      }
      let movers: Uint32Array | undefined;
      const expect = (told: Uint32Array): void => {
        movers = told;
      };
      return { ids: DENSE_IDS, expect, tick: () => aoi.tick(positions, movers), updates: aoi.updates?.bind(aoi) };
    },
  };
}

function lineOfSightOn(walls: Terrain): Sight['canSee'] {
  const caster = new Shadowcaster(walls, 1);
  return (fromX, fromY, toX, toY) => {
    const eyeX = (fromX / TILE_SIZE) | 0;
    const eyeY = (fromY / TILE_SIZE) | 0;
    const x = (toX / TILE_SIZE) | 0;
    const y = (toY / TILE_SIZE) | 0;
    return (eyeX === x && eyeY === y) || caster.canSee(eyeX, eyeY, x, y);
  };
}

function sightOf({ ranges, leaveRange, maxVisible, walls }: Crowd): Sight {
  return { ranges, leaveFactor: leaveRange / RANGE, maxVisible, canSee: walls && lineOfSightOn(walls) };
}

export const nineCells = plain({ name: 'Map and Set', role: 'peer' }, () => new NineCellAoi(RANGE));
export const kdbush = plain({ name: 'kdbush', role: 'peer' }, (crowd) => new KdbushAoi(sightOf(crowd)));

export const lists = plain({ name: `${TUNED}, lists`, role: 'rival' }, (crowd) => {
  const cellSize = crowd.maxVisible === undefined ? RANGE : RANGE / 8;
  return new ListAoi(crowd.bounds, cellSize, sightOf(crowd));
});

export const crossings = plain(
  { name: `${TUNED}, crossings`, role: 'rival' },
  ({ bounds, count }) => new CrossingAoi(bounds, RANGE, count),
);

/** Only for rows that tell who moved. */
export const moversOnly = plain({ name: `${TUNED}, movers`, role: 'rival' }, ({ bounds, positions }) => {
  const aoi = new MoverAoi(bounds, RANGE, positions);
  return { tick: (latest, movers = new Uint32Array(0)) => aoi.tick(latest, movers) };
});

export const ours: AoiAdapter = { name: OURS, role: 'ours', create: (crowd) => new WayfieldTracker(crowd, DENSE_IDS) };

export const oursWithRandomIds: AoiAdapter = {
  name: `${OURS}, random ids`,
  role: 'ours',
  create: (crowd) => new WayfieldTracker(crowd, RANDOM_IDS),
};
