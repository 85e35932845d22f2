// Every kernel operation on the benchmark's workloads, with how much more work it has at ten times the size.

import { BoxWorld } from '../bench/workloads/boxes.ts';
import { Crowd, RANGE, TILE_SIZE } from '../bench/workloads/crowd.ts';
import { listIds, RANDOM_IDS } from '../bench/workloads/ids.ts';
import { withSealedGoals, withShortHops, withWeights } from '../bench/workloads/map-variants.ts';
import { type GameMap, generateMap, type Terrain } from '../bench/workloads/maps.ts';
import { Random } from '../bench/workloads/random.ts';
import { isometricScene } from '../bench/workloads/scene.ts';

export type Wayfield = typeof import('wayfield');

/** The work is the same, follows the side of the world, or follows its size. */
const SAME = 1;
const SIDE = Math.sqrt(10);
const SIZE = 10;

type Operations = Record<string, [growth: number, run: () => unknown]>;

export interface Workload {
  usualSize: number;
  build(wayfield: Wayfield, size: number): Operations;
}

const CALLS = 200;

/** An operation of many small calls. They are the same each time, so that their data is in the cache at either size. */
function calls(call: (index: number) => unknown): () => void {
  return () => {
    for (let index = 0; index < CALLS; index++) call(index);
  };
}

function quadtree({ Quadtree, KeyedQuadtree }: Wayfield, count: number, clustered: boolean): Operations {
  const world = new BoxWorld({ count, clustered });
  const { boxes, patrols } = world;
  const ids = listIds(RANDOM_IDS, count);
  const [tree, keyed] = [new Quadtree(), new KeyedQuadtree<number>()];
  const set = (target: typeof tree | typeof keyed, index: number) =>
    target.set(ids[index], boxes[4 * index], boxes[4 * index + 1], boxes[4 * index + 2], boxes[4 * index + 3]);
  const atItems = (query: (x: number, y: number) => unknown) =>
    calls((index) => query(boxes[4 * index], boxes[4 * index + 1]));
  const refill = (target: typeof tree | typeof keyed) => {
    target.clear();
    for (let index = 0; index < count; index++) set(target, index);
  };
  const queries = world.queries(CALLS, 256)();
  const out = new Uint32Array(4096);
  return {
    'clear, set all': [SIZE, () => refill(tree)],
    'keyed clear, set all': [SIZE, () => refill(keyed)],
    'clear, setMany': [SIZE, () => [tree.clear(), tree.setMany(ids, boxes)]],
    'setMany, all moving': [SIZE, () => [patrols.stepAll(), tree.setMany(ids, boxes)]],
    'delete, set, search': [SAME, calls((index) => [tree.delete(ids[index]), set(tree, index), tree.search(0, 0)])],
    'get, has': [SAME, calls((index) => [tree.get(ids[index]), tree.has(ids[index])])],
    search: [SAME, atItems((x, y) => tree.search(x, y, x + 256, y + 256))],
    searchInto: [SAME, atItems((x, y) => tree.searchInto(out, x, y, x + 256, y + 256))],
    searchMany: [SAME, () => tree.searchMany(queries)],
    collides: [SAME, atItems((x, y) => tree.collides(x - 9, y - 9))],
    'within, withinInto': [SAME, atItems((x, y) => [tree.within(x, y, 99), tree.withinInto(out, x, y, 99)])],
    nearest: [SAME, atItems((x, y) => tree.nearest(x, y, { count: 8, filter: (id) => id % 4 === 0 }))],
    raycast: [SIDE, atItems((x, y) => tree.raycast(x, y, 0, 0))],
    pairs: [SIZE, () => tree.pairs()],
    'keys, cells': [SIZE, () => [tree.keys(), tree.cells()]],
  };
}

function aoi({ AoiGrid }: Wayfield, count: number, mixed: boolean): Operations {
  const { positions, ranges, leaveRange, patrols } = new Crowd({ count, mixed });
  const ids = listIds(RANDOM_IDS, count);
  let grid = new AoiGrid({ range: RANGE, leaveRange });
  const add = (index: number) =>
    grid.add(ids[index], positions[2 * index], positions[2 * index + 1], { range: ranges[index] });
  let turn = 0;
  const thenTick = (change: (index: number) => unknown) => {
    const changeSome = calls(change);
    return () => [turn++, changeSome(), grid.tick(), grid.updates()];
  };
  const populate = () => {
    grid.dispose();
    grid = new AoiGrid({ range: RANGE, leaveRange });
    for (let index = 0; index < count; index++) add(index);
    grid.tick();
  };
  return {
    'add all, tick': [SIZE, populate],
    'moveMany, tick': [SIZE, () => [patrols.stepAll(), grid.moveMany(ids, positions), grid.tick()]],
    updates: [SIZE, () => grid.updates()],
    'visibleTo, watchersOf': [SAME, calls((index) => [grid.visibleTo(ids[index]), grid.watchersOf(ids[index])])],
    'idle tick': [SAME, calls(() => grid.tick())],
    'move some, tick': [
      SAME,
      thenTick((index) => grid.move(ids[index], positions[2 * index] + (turn % 2), positions[2 * index + 1])),
    ],
    'remove and add some, tick': [SAME, thenTick((index) => [grid.delete(ids[index]), add(index)])],
    'configure some, tick': [SAME, thenTick((index) => grid.configure(ids[index], { layers: 1 + (turn % 2) }))],
  };
}

/** One in twenty watches, in parties of four, and everyone has a radius and stands among walls. */
function aoiWithOptions({ AoiGrid, SightGrid }: Wayfield, count: number): Operations {
  const crowd = new Crowd({ count, hysteresis: true, walls: 'opaque' });
  const { positions, leaveRange } = crowd;
  const { width, height, costs } = crowd.walls as Terrain;
  const sight = new SightGrid(width, height, { opaque: costs.map((cost) => Number(cost === 0)) });
  const grid = new AoiGrid({ range: RANGE, leaveRange, sight, tileSize: TILE_SIZE });
  const ids = listIds(RANDOM_IDS, count);
  ids.forEach((id, index) => {
    const role = index < count / 20 ? { team: 1 + (index >> 2) } : { watches: false };
    const size = { radius: index % 10, visibleRange: index % 50 ? Infinity : RANGE / 2 };
    grid.add(id, positions[2 * index], positions[2 * index + 1], { ...role, ...size });
  });
  grid.tick();
  let turn = 0;
  const revealSome = calls((index) => grid[turn % 2 ? 'reveal' : 'unreveal'](ids[index], ids[count - 1 - index]));
  const editSome = calls((index) => sight.setOpaque(index % 20, index >> 3, turn % 2 === 0));
  return {
    'moveMany, tick': [SIZE, () => [crowd.stepAll(), grid.moveMany(ids, positions), grid.tick()]],
    updates: [SIZE, () => grid.updates()],
    'reveal some, tick': [SAME, () => [turn++, revealSome(), grid.tick()]],
    'edit some walls, tick': [SAME, () => [turn++, editSome(), grid.tick()]],
  };
}

function path({ PathGrid }: Wayfield, tiles: number, vary: (map: GameMap) => GameMap): Operations {
  const map = vary(generateMap(Math.round(Math.sqrt(tiles)), 12));
  const build = ({ width, height, costs } = map) => new PathGrid(width, height, { costs });
  const [grid, prepared, sealed] = [build(), build(), build(withSealedGoals(map))];
  prepared.prepare();
  const trips = map.scenarios.slice(0, 8);
  const hops = withShortHops(map, CALLS).scenarios;
  type Call = (from: { x: number; y: number }, to: { x: number; y: number }) => unknown;
  const onTrips = (call: Call) => () => trips.map(({ start, goal }) => call(start, goal));
  const onHops = (call: Call) => calls((index) => call(hops[index].start, hops[index].goal));
  const paths = trips.map(({ start, goal }) => grid.findPath(start, goal).path);
  const batch = trips.flatMap(({ start, goal }) => [start.x, start.y, goal.x, goal.y]);
  const inSlices = (search: { step(count: number): unknown }) => {
    while (!search.step(1000));
  };
  const withNewGrid = (use: (grid: InstanceType<typeof PathGrid>) => unknown) => () => {
    const fresh = build();
    use(fresh);
    fresh.dispose();
  };
  const swingDoor: Call = (from, to) => {
    const cost = grid.getCost(from.x + 1, from.y);
    grid.setCost(from.x + 1, from.y, 0);
    grid.findPath(from, to);
    grid.fill(from.x + 1, from.y, 1, 1, cost);
  };
  return {
    'new PathGrid': [SIZE, withNewGrid(() => {})],
    prepare: [SIZE, withNewGrid((fresh) => fresh.prepare())],
    findPath: [SIZE, onTrips((from, to) => grid.findPath(from, to))],
    'findPath, prepared': [SIZE, onTrips((from, to) => prepared.findPath(from, to))],
    'findPath, size 2, closest': [SIZE, onTrips((from, to) => grid.findPath(from, to, { size: 2, closest: true }))],
    findPaths: [SIZE, () => grid.findPaths(batch)],
    startSearch: [SIZE, onTrips((from, to) => inSlices(grid.startSearch(from, to)))],
    'findRoute, startRoute': [
      SIZE,
      onTrips((from, to) => [grid.findRoute(from, to), inSlices(grid.startRoute(from, to))]),
    ],
    smooth: [SIDE, () => paths.map((tiles) => grid.smooth(tiles))],
    flowField: [SIZE, () => grid.flowField(trips[0].goal)],
    createProfile: [SIZE, () => grid.createProfile({ size: 2 }).dispose()],
    liveFlowField: [SIZE, () => grid.liveFlowField(trips[0].goal).dispose()],
    'toBytes, fromBytes': [SIZE, () => PathGrid.fromBytes(grid.toBytes()).dispose()],
    'slide, raycast, nearestOpen': [
      SAME,
      onHops((from, to) => [grid.slide(from, { x: 2, y: 1 }, 0.4), grid.raycast(from, to), grid.nearestOpen(to)]),
    ],
    lineOfSight: [SIDE, onTrips((from, to) => grid.lineOfSight(from, to, 0.25))],
    connected: [SAME, onTrips((from, to) => grid.connected(from, to))],
    'findPath, unreachable': [SAME, onTrips((from, to) => sealed.findPath(from, to))],
    'findPath, three tiles': [SAME, onHops((from, to) => grid.findPath(from, to))],
    reachable: [SAME, onHops((from) => grid.reachable(from, 8))],
    'setCost, findPath, fill': [SAME, onHops(swingDoor)],
    'setExits, findPath': [SAME, onHops((from, to) => [grid.setExits(from.x, from.y, ['e']), grid.findPath(from, to)])],
  };
}

function route({ Route }: Wayfield, count: number): Operations {
  const points = Array.from({ length: count }, (_, x) => ({ x, y: x % 3 }));
  const curve = Route.through(points);
  return {
    through: [SIZE, () => Route.through(points)],
    'toJSON, fromJSON': [SIZE, () => Route.fromJSON(curve.toJSON())],
    sample: [SIZE, () => curve.sample(count)],
    pointAt: [SAME, calls((index) => curve.pointAt(index))],
  };
}

function depth({ sortBoxes, sortByDepth }: Wayfield, count: number): Operations {
  const random = new Random(1);
  const keys = new Float64Array(count).map(() => random.between(0, 1000));
  const boxes = isometricScene(count);
  const indices = random.permutation(count).slice(0, 500);
  return {
    'sortByDepth, 500 indices': [SAME, () => sortByDepth(keys, { indices })],
    'sortBoxes, 500 indices': [SAME, () => sortBoxes(boxes, { indices })],
    sortByDepth: [SIZE, () => sortByDepth(keys)],
    sortBoxes: [SIZE, () => sortBoxes(boxes)],
  };
}

/** Operations run in their order, and later ones use what earlier ones built. */
export const WORKLOADS: Record<string, Workload> = {
  'quadtree, uniform': { usualSize: 100_000, build: (wayfield, size) => quadtree(wayfield, size, false) },
  'quadtree, clustered': { usualSize: 100_000, build: (wayfield, size) => quadtree(wayfield, size, true) },
  'AOI, one range': { usualSize: 100_000, build: (wayfield, size) => aoi(wayfield, size, false) },
  'AOI, mixed ranges': { usualSize: 100_000, build: (wayfield, size) => aoi(wayfield, size, true) },
  'AOI, sizes, teams and walls': { usualSize: 50_000, build: aoiWithOptions },
  'paths, uniform': { usualSize: 512 ** 2, build: (wayfield, size) => path(wayfield, size, (map) => map) },
  'paths, weighted': { usualSize: 512 ** 2, build: (wayfield, size) => path(wayfield, size, withWeights) },
  routes: { usualSize: 10_000, build: route },
  depth: { usualSize: 100_000, build: depth },
};
