// Fog of war for two teams, a tenth of whose viewers step to another tile in each tick.

import { FogOfWar } from 'wayfield';
import { type Adapter, type Implementation, OURS, type Runner, TUNED } from '../harness/row.ts';
import { CountedFog } from '../rivals/sight/counted-fog.ts';
import { DENSE_IDS, listIds } from '../workloads/ids.ts';
import type { Terrain } from '../workloads/maps.ts';
import { Random } from '../workloads/random.ts';
import { clearTile, isClear, opacityOf, sightOf, TileComparison } from './comparison.ts';
import { ROT_JS, rotCaster } from './rot.ts';

const TEAMS = 2;
const TICKS_PER_STEP = 10;
const VISIBLE = 2;

export interface FogScene {
  map: Terrain;
  viewers: number;
  radius: number;
  /** Whether a tile is toggled in each tick. */
  hasDoors?: boolean;
}

interface Fog {
  toggle(x: number, y: number): void;
  /** Every implementation is given all positions, and not who moved. */
  update(positions: Float64Array): void;
  read(team: number): ArrayLike<number>;
  dispose?(): void;
}

/** It notes the tick in which each tile was last seen, so that nothing has to be cleared. */
function createRecomputedFog({ map, viewers, radius }: FogScene): Fog {
  const opaque = opacityOf(map);
  const layers = Array.from({ length: TEAMS }, () => new Int32Array(opaque.length));
  let [layer] = layers;
  let tick = 0;
  const compute = rotCaster(map, opaque, radius, (tile) => {
    layer[tile] = tick;
  });
  return {
    toggle(x, y) {
      opaque[y * map.width + x] ^= 1;
    },
    update(positions) {
      tick++;
      for (let id = 0; id < viewers; id++) {
        layer = layers[id % TEAMS];
        compute(positions[2 * id] | 0, positions[2 * id + 1] | 0);
      }
    },
    read: (team) => layers[team].map((seenAt) => (seenAt === tick ? VISIBLE : Math.sign(seenAt))),
  };
}

function createOurFog({ map, viewers, radius }: FogScene): Fog {
  const grid = sightOf(map);
  const fog = new FogOfWar(grid);
  const ids = listIds(DENSE_IDS, viewers);
  for (const id of ids) fog.set(id, 0, 0, { radius, team: id % TEAMS });
  return {
    toggle: (x, y) => grid.setOpaque(x, y, !grid.isOpaque(x, y)),
    update(positions) {
      fog.moveMany(ids, positions);
      fog.update();
    },
    read: (team) => fog.read(team),
    dispose: () => grid.dispose(),
  };
}

const ADAPTERS: Adapter<FogScene, Fog>[] = [
  { name: ROT_JS, role: 'peer', create: createRecomputedFog },
  { name: TUNED, role: 'rival', create: ({ map, viewers, radius }) => new CountedFog(map, viewers, TEAMS, radius) },
  { name: OURS, role: 'ours', create: createOurFog },
];

/** Moves a viewer to a clear neighbour, if it has one. */
function step(map: Terrain, positions: Float64Array, id: number, random: Random): void {
  const first = random.below(9);
  for (let turn = first; turn < first + 9; turn++) {
    const [dx, dy] = [(turn % 3) - 1, (Math.floor(turn / 3) % 3) - 1];
    const to = { x: positions[2 * id] + dx, y: positions[2 * id + 1] + dy };
    if ((dx === 0 && dy === 0) || !isClear(map, to)) continue;
    positions.set([to.x, to.y], 2 * id);
    return;
  }
}

function compareWithSightGrid(fog: Fog, { map, viewers, radius }: FogScene, positions: Float64Array): TileComparison {
  const [comparison, grid] = [new TileComparison(), sightOf(map)];
  for (let team = 0; team < TEAMS; team++) {
    const [actual, expected] = [new Set<number>(), new Set<number>()];
    for (let id = team; id < viewers; id += TEAMS) {
      for (const tile of grid.fieldOfView({ x: positions[2 * id], y: positions[2 * id + 1] }, radius))
        expected.add(tile);
    }
    const states = fog.read(team);
    for (let tile = 0; tile < states.length; tile++) if (states[tile] === VISIBLE) actual.add(tile);
    comparison.compare(actual, expected);
  }
  grid.dispose();
  return comparison;
}

export function fogTicks(scene: FogScene): Implementation[] {
  const { viewers, hasDoors } = scene;
  return ADAPTERS.map(({ name, role, create }) => ({
    name,
    role,
    start(): Runner {
      const random = new Random(23);
      const map = { ...scene.map, costs: scene.map.costs.slice() };
      const positions = new Float64Array(2 * viewers);
      for (let id = 0; id < viewers; id++) positions.set(Object.values(clearTile(map, random)), 2 * id);
      const fog = create(scene);
      fog.update(positions);
      let tick = 0;
      let door = { x: 0, y: 0 };
      return {
        advance() {
          for (let id = tick % TICKS_PER_STEP; id < viewers; id += TICKS_PER_STEP) step(map, positions, id, random);
          // A door shuts in one tick and opens in the next, so the map never fills up.
          if (tick % 2 === 0) door = clearTile(map, random);
          if (hasDoors) map.costs[door.y * map.width + door.x] = tick % 2;
          tick++;
        },
        run() {
          if (hasDoors) fog.toggle(door.x, door.y);
          fog.update(positions);
        },
        answer: () => compareWithSightGrid(fog, { ...scene, map }, positions).grade(role),
        dispose: () => fog.dispose?.(),
      };
    },
  }));
}
