// Every public function and method of `wayfield`, with what each argument should be.

import {
  AoiGrid,
  Crowd,
  FogOfWar,
  HexGrid,
  KeyedAoiGrid,
  KeyedQuadtree,
  PathGrid,
  Quadtree,
  Route,
  SightGrid,
} from 'wayfield';
import {
  also,
  anything,
  between,
  callback,
  choice,
  count,
  finite,
  flag,
  integer,
  list,
  notNaN,
  notOfLength,
  number,
  numbers,
  optional,
  options,
  type Parameters,
  record,
  refused,
  type Shape,
  typed,
} from '../../support/bad-input.ts';

const id = (good: number) => integer(good, 0, 2 ** 32 - 1);
const coordinate = (good: number) => between(good, -1e15, 1e15);
const distance = (good: number, max = Infinity) => between(good, 0, max);
const bounds = record({ minX: coordinate(0), minY: coordinate(0), maxX: coordinate(9), maxY: coordinate(9) });
const out = also(typed(new Uint32Array(4)), (name) => [
  refused(TypeError, name, new Int32Array(4), '[object Int32Array]'),
]);

const mask = integer(1, -(2 ** 31), 2 ** 32 - 1);
const layers = optional(mask);
const pairsOptions = optional(options({ between: notOfLength(list(mask, mask), 0, 1, 3) }));
const query = { minX: notNaN(0), minY: notNaN(0), maxX: optional(notNaN(5)), maxY: optional(notNaN(5)), layers };
const circle = { x: coordinate(0), y: coordinate(0), radius: distance(5), layers };
const treeOptions = { options: optional(options({ bounds })) };

const treeMethods = (key: Shape, presentKey = key): Record<string, Parameters> => ({
  size: {},
  set: {
    id: key,
    minX: coordinate(7),
    minY: coordinate(7),
    maxX: optional(coordinate(8)),
    maxY: optional(coordinate(8)),
  },
  setLayers: { id: presentKey, layers: mask },
  get: { id: key },
  has: { id: key },
  delete: { id: key },
  clear: {},
  keys: {},
  search: query,
  collides: query,
  within: circle,
  nearest: {
    x: coordinate(0),
    y: coordinate(0),
    options: optional(
      options({ count: count(2), maxDistance: distance(9), layers: mask, filter: callback(() => true) }),
    ),
  },
  raycast: {
    x0: coordinate(0),
    y0: coordinate(0),
    x1: coordinate(9),
    y1: coordinate(9),
    options: optional(options({ layers: mask, radius: distance(1, 1e15), count: count(2) })),
  },
  pairs: { options: pairsOptions },
  cells: {},
});

const aoiOptions = {
  options: record(
    {
      range: distance(5, 1e15),
      leaveRange: optional(distance(6, 1e15)),
      shape: optional(choice('square')),
      bounds: optional(bounds),
      sight: optional(typed(new SightGrid(2, 2))),
      tileSize: optional(number(2, (size) => size > 0 && size <= 1e15, 0)),
    },
    true,
  ),
};
const entityOptions = options({
  range: distance(0.5, 1e15),
  leaveRange: distance(0.5, 1e15),
  watches: flag(false),
  visible: flag(false),
  instance: id(3),
  global: flag(true),
  layers: mask,
  sees: mask,
  maxVisible: count(0),
  radius: distance(2, 1e15),
  visibleRange: distance(2),
  team: id(3),
});
const ignore = callback(() => {});

const aoiMethods = (key: (good: number) => Shape, listener: Parameters): Record<string, Parameters> => ({
  size: {},
  add: { id: key(9), x: coordinate(1), y: coordinate(1), options: optional(entityOptions) },
  configure: { id: key(1), options: entityOptions },
  move: { id: key(1), x: coordinate(70), y: coordinate(70) },
  delete: { id: key(1) },
  remove: { id: key(1) },
  reveal: { watcher: key(1), target: key(2) },
  unreveal: { watcher: key(1), target: key(2) },
  has: { id: key(1) },
  tick: { listener: optional(options(listener, false)) },
  updates: {},
  visibleTo: { watcher: key(1) },
  watchersOf: { target: key(1) },
});

const MAP = [
  [1, 1, 1, 1],
  [1, 0, 2, 1],
  [1, 1, 1, 1],
];
const side = (good: number) => integer(good, 1, 32_768);
const cost = (good: number) => number(good, (value) => value === 0 || (value >= 1 / 16 && value <= 256), 0.06, 257);
const indexBelow = (limit: number) => number(1, (value) => value >= 0 && value < limit, limit);
const tile = { x: indexBelow(4), y: indexBelow(3) };
const point = (x: number, y: number) => record({ x: finite(x), y: finite(y) });
const [start, goal] = [point(0, 0), point(3, 2)];
const goals = also(goal, (name) =>
  list(goal, point(3, 0))
    .probes(name)
    .filter(({ refusal }) => refusal?.subject !== name),
);
const diagonals = choice('never');
const squares = { diagonals, diagonalCost: between(1.5, 1, 2) };
// A good profile would have to be made by the grid that is called.
const profile = { profile: typed(undefined) };
const kind = { size: side(1), ...profile };
const unit = { ...kind, avoid: list(point(3, 0), point(2, 0)) };
const pathOptions = {
  ...unit,
  closest: flag(true),
  range: distance(0),
  maxCost: distance(99),
  maxExpansions: count(99),
  usePrepared: flag(false),
  turnsOnly: flag(true),
};
const routeOptions = { ...pathOptions, radius: distance(0.1, 0.5), curve: choice('none'), heightAt: callback(() => 1) };
const search = { start, goal: goals, options: optional(options(pathOptions)) };
const trip = { from: start, to: goals, options: optional(options(routeOptions)) };

const makeGrid = () => PathGrid.from(MAP);
const makeField = () => makeGrid().flowField({ x: 3, y: 2 });
const makeHexes = () => new HexGrid(4, 3, { costs: MAP.flat() });
const onMap = record(tile);
const nearPoint = record({ x: coordinate(1), y: coordinate(1) });
const area = { ...tile, width: integer(2, 0, 3), height: integer(2, 0, 2) };
const fieldOptions = { ...unit, range: distance(1), maxCost: distance(99) };
const position = { x: finite(0), y: finite(0) };
const terrainCosts = also(typed({ 1: 2 }, 'object', 'array'), (name) => [
  refused(TypeError, name, new Map(), '[object Map]'),
  refused(RangeError, `each key of ${name}`, { 256: 1 }, '"256"'),
  ...cost(1)
    .probes(`${name}[1]`)
    .map((probe) => ({ ...probe, value: { 1: probe.value } })),
]);

/** What both kinds of grid have. On hexes, no size but 1 is allowed. */
const gridMethods = (maxSize: number): Record<string, Parameters> => ({
  width: {},
  height: {},
  getCost: tile,
  setCost: { ...tile, cost: cost(5) },
  fill: { ...area, cost: cost(5) },
  getTerrain: tile,
  fillTerrain: { ...area, terrain: integer(5, 0, 255) },
  addLink: { from: onMap, to: onMap, options: record({ cost: distance(1, 1e6), oneWay: optional(flag(true)) }, true) },
  removeLink: { id: id(1) },
  getLinks: tile,
  onEdit: { listener: ignore },
  createProfile: { options: optional(options({ size: integer(1, 1, maxSize), terrainCosts })) },
  createGoalSet: {},
  prepare: {},
  connected: { from: start, to: goals, options: optional(options({ ...fieldOptions, maxExpansions: count(99) })) },
  findPath: search,
  startSearch: search,
  flowField: { goal: goals, options: optional(options({ ...fieldOptions, out: typed(makeField()) })) },
  reachable: { start, maxCost: distance(3), options: optional(options({ ...unit, withCosts: flag(true) })) },
  toBytes: {},
});

const waypoint = (x: number) => record({ x: coordinate(x), y: coordinate(0), z: optional(coordinate(1)) });
const storedPoint = (x: number) => notOfLength(list(coordinate(x), coordinate(x), coordinate(0)), 2, 4);
const version: Shape = {
  good: 1,
  probes: (name) => [0, 2, NaN, undefined, null].map((value) => refused(RangeError, name, value)),
};
const sortOptions = {
  options: optional(
    options({
      indices: numbers(integer(1, 0, 1), integer(0, 0, 1)),
      out: also(out, (name) => [refused(RangeError, `${name}.length`, new Uint32Array(1), '1')]),
    }),
  ),
};
const foreignModules = (name: string) =>
  typed(undefined, 'undefined')
    .probes(`${name}.path`)
    .map((probe) => ({ ...probe, value: { path: probe.value } }));
const twoBoxes = [0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3];

const makeSight = () => new SightGrid(4, 3, { opaque: MAP.flat().map((value) => Number(value === 0)) });
const team = id(1);

/** It has a view, and a change that is pending. */
function makeFog() {
  const fog = new FogOfWar(makeSight());
  for (const id of [1, 2]) fog.set(id, 0, id, { radius: 1, team: 1 });
  fog.update();
  fog.moveMany([2], [1, 2]);
  return fog;
}

const AGENTS = [0, 1, 2];
const agent = (good: number) => number(good, (value) => AGENTS.includes(value), 7);
const agentOptions = options({
  radius: between(0.2, 0.01, 256),
  speed: distance(2, 1e6),
  priority: finite(1),
  fixed: flag(true),
  layers: mask,
  avoids: mask,
  profile: typed(undefined, 'null'),
});

function makeCrowd() {
  const crowd = new Crowd({ grid: makeGrid() });
  for (const id of AGENTS) crowd.add(id, id + 0.5, 0.5);
  crowd.goTo(2, { x: 3.5, y: 2.5 });
  return crowd;
}

/** Functions, constructors and static methods, by the name that their errors give. */
export const FUNCTIONS: Record<string, Parameters> = {
  init: { modules: optional(also(typed({}, 'object'), foreignModules)) },
  memoryUsage: {},
  sortByDepth: { keys: numbers(notNaN(2), notNaN(1)), ...sortOptions },
  sortBoxes: { boxes: notOfLength(numbers(...twoBoxes.map(coordinate)), 11, 13), ...sortOptions },
  'new Quadtree': treeOptions,
  'new KeyedQuadtree': treeOptions,
  'new AoiGrid': aoiOptions,
  'new KeyedAoiGrid': aoiOptions,
  'new PathGrid': {
    width: side(2),
    height: side(1),
    options: optional(options({ ...squares, costs: notOfLength(numbers(cost(1), cost(2)), 0, 1, 3) })),
  },
  'PathGrid.from': {
    rows: notOfLength(list(numbers(cost(1), cost(2)), notOfLength(numbers(cost(1), cost(0)), 1, 3)), 0),
    options: optional(options(squares)),
  },
  'PathGrid.fromBytes': { bytes: typed(makeGrid().toBytes()) },
  'new HexGrid': {
    width: side(2),
    height: side(1),
    options: optional(options({ layout: choice('odd-q'), costs: notOfLength(numbers(cost(1), cost(2)), 0, 1, 3) })),
  },
  'HexGrid.fromBytes': { bytes: typed(makeHexes().toBytes()) },
  'new SightGrid': {
    width: side(2),
    height: side(1),
    options: optional(options({ opaque: notOfLength(numbers(notNaN(0), notNaN(1)), 0, 1, 3) })),
  },
  'new Crowd': { options: optional(options({ grid: typed(makeGrid()) })) },
  'new FogOfWar': { sight: typed(makeSight()) },
  'FlowField.from': {
    data: record({
      width: side(4),
      height: side(3),
      costs: typed(makeField().costs),
      directions: typed(makeField().directions),
      links: optional(typed(new Map())),
    }),
  },
  'Route.through': {
    points: notOfLength(list(waypoint(0), waypoint(4)), 0),
    options: optional(options({ curve: choice('none') })),
  },
  'Route.fromJSON': {
    json: record({
      version,
      curve: choice('catmull-rom'),
      points: notOfLength(list(storedPoint(0), storedPoint(4)), 0),
      sharp: optional(list(integer(1, 0, 1))),
      ground: optional(notOfLength(list(list(coordinate(1))), 0, 2)),
    }),
  },
};

export interface Subject {
  make(): object;
  /** All that can be seen of it. This may use the object up. */
  inspect(object): unknown;
  /** Getters too. */
  methods: Record<string, Parameters>;
  /** Members that still answer after `dispose`. */
  outlastDispose?: string[];
}

function planted(tree) {
  for (const id of [1, 2, 3]) tree.set(id, id, id, id + 1, id + 1);
  tree.setLayers(1, 2);
  return tree;
}

/** It has views, and changes that are pending. */
function peopled(grid) {
  for (const id of [1, 2, 3]) grid.add(id, id, 0);
  grid.tick();
  grid.move(3, 50, 0);
  return grid;
}

const inspectTree = (tree) => [
  tree.size,
  [...tree.keys()].map((key) => [key, tree.get(key)]),
  tree.search(0, 0, 9, 9),
  tree.search(0, 0, 9, 9, 1),
];

function inspectAoi(grid) {
  const views = [1, 2, 3].map((id) => grid.visibleTo(id));
  const events = [];
  grid.tick({ enter: (...pair) => events.push(`+${pair}`), leave: (...pair) => events.push(`-${pair}`) });
  return [grid.size, views, events, grid.updates()];
}

/** Objects, by the name that their errors give. */
export const SUBJECTS: Record<string, Subject> = {
  Quadtree: {
    make: () => planted(new Quadtree()),
    inspect: inspectTree,
    methods: {
      ...treeMethods(id(1)),
      setMany: {
        ids: numbers(id(1), id(9)),
        boxes: notOfLength(numbers(...[7, 7, 8, 8, 0, 0, 1, 1].map(coordinate)), 0, 4, 7, 9, 12),
      },
      searchMany: { boxes: notOfLength(numbers(...[7, 7, 8, 8, 0, 0, 1, 1].map(notNaN)), 1, 7, 9), layers },
      pairsInto: { out, options: pairsOptions },
      searchInto: { out, ...query },
      withinInto: { out, ...circle },
    },
  },
  KeyedQuadtree: {
    make: () => planted(new KeyedQuadtree()),
    inspect: inspectTree,
    methods: treeMethods(anything(9), anything(1)),
  },
  AoiGrid: {
    make: () => peopled(new AoiGrid({ range: 10 })),
    inspect: inspectAoi,
    methods: {
      ...aoiMethods(id, { enter: ignore, leave: ignore }),
      moveMany: {
        ids: numbers(id(1), id(2)),
        positions: notOfLength(numbers(...[70, 70, 90, 90].map(coordinate)), 0, 2, 3, 5, 6),
      },
    },
  },
  KeyedAoiGrid: {
    make: () => peopled(new KeyedAoiGrid({ range: 10 })),
    inspect: inspectAoi,
    methods: aoiMethods(anything, { enter: ignore, leave: ignore, move: ignore }),
  },
  PathGrid: {
    make: makeGrid,
    inspect: (grid) => [grid.toBytes(), grid.findPath({ x: 0, y: 0 }, { x: 3, y: 0 })],
    outlastDispose: ['width', 'height'],
    methods: {
      ...gridMethods(256),
      setExits: { ...tile, exits: list(choice('n'), choice('se')) },
      getExits: tile,
      lineOfSight: {
        from: start,
        to: goal,
        radius: optional(distance(0, 32_768)),
        options: optional(options(kind)),
      },
      raycast: { from: start, to: goal, options: optional(options(profile)) },
      slide: { from: start, delta: goal, radius: distance(0.4, 256), options: optional(options(profile)) },
      nearestOpen: { point: start, options: optional(options(kind)) },
      findPaths: {
        queries: notOfLength(numbers(...[0, 0, 3, 2, 3, 0, 0, 2].map(finite)), 1, 7, 9),
        options: optional(options(pathOptions)),
      },
      findRoute: trip,
      startRoute: trip,
      smooth: {
        path: notOfLength(list(start, point(0, 2)), 0),
        options: optional(options({ ...routeOptions, from: start, to: point(0, 2) })),
      },
      liveFlowField: { goal: goals, options: optional(options(fieldOptions)) },
    },
  },
  HexGrid: {
    make: makeHexes,
    inspect: (grid) => [grid.toBytes(), grid.findPath({ x: 0, y: 0 }, { x: 3, y: 0 })],
    outlastDispose: ['width', 'height', 'layout', 'neighbours', 'distance', 'centreOf', 'tileAt'],
    methods: {
      ...gridMethods(1),
      layout: {},
      neighbours: { tile: nearPoint },
      distance: { a: nearPoint, b: nearPoint },
      centreOf: { tile: nearPoint },
      tileAt: { point: nearPoint },
    },
  },
  SightGrid: {
    make: makeSight,
    inspect: (sight) => sight.fieldOfView({ x: 0, y: 1 }, 9),
    outlastDispose: ['width', 'height'],
    methods: {
      width: {},
      height: {},
      isOpaque: tile,
      setOpaque: { ...tile, opaque: flag(false) },
      fill: { ...area, opaque: flag(false) },
      canSee: { from: start, to: goal },
      fieldOfView: { origin: start, radius: distance(2) },
      fieldOfViewInto: { out, origin: start, radius: distance(2) },
    },
  },
  Crowd: {
    make: makeCrowd,
    inspect: (crowd) => [crowd.size, crowd.step(0.3), AGENTS.map((id) => crowd.get(id))],
    methods: {
      size: {},
      add: {
        id: number(9, (value) => value === value >>> 0 && !AGENTS.includes(value), 1),
        x: coordinate(0.5),
        y: coordinate(2.5),
        options: optional(agentOptions),
      },
      configure: { id: agent(1), options: agentOptions },
      delete: { id: id(1) },
      remove: { id: id(1) },
      has: { id: id(1) },
      teleport: { id: agent(1), x: coordinate(0.5), y: coordinate(2.5) },
      goTo: {
        ids: {
          good: [0, 1],
          probes: (name) => [
            ...agent(1)
              .probes(name)
              .filter(({ value }) => typeof value !== 'object'),
            ...numbers(agent(0), agent(1))
              .probes(name)
              .filter(({ value }) => typeof value === 'object'),
          ],
        },
        goal: record({ x: coordinate(0.5), y: coordinate(2.5) }),
        options: optional(options({ range: distance(1) })),
      },
      steer: { id: agent(1), vx: coordinate(1), vy: coordinate(0) },
      steerMany: {
        ids: numbers(agent(0), agent(1)),
        velocities: notOfLength(numbers(...[0, 1, 1, 0].map(coordinate)), 0, 3, 6),
      },
      stop: { id: agent(2) },
      step: { seconds: distance(0.1, 1e15) },
      get: { id: id(1) },
      positions: {
        ids: numbers(agent(0), agent(1)),
        out: optional(
          also(typed(new Float64Array(4)), (name) => [refused(RangeError, `${name}.length`, new Float64Array(3), '3')]),
        ),
      },
    },
  },
  FogOfWar: {
    make: makeFog,
    inspect: (fog) => [fog.size, fog.read(1), fog.update(), fog.read(1)],
    outlastDispose: ['width', 'height'],
    methods: {
      width: {},
      height: {},
      size: {},
      has: { id: id(1) },
      set: { id: id(1), x: finite(3), y: finite(0), options: record({ radius: distance(2), team }, true) },
      moveMany: { ids: numbers(id(1), id(2)), positions: notOfLength(numbers(...[3, 0, 3, 2].map(finite)), 0, 3, 6) },
      delete: { id: id(1) },
      update: {},
      stateAt: { team, ...position },
      read: {
        team,
        out: optional(
          also(typed(new Uint8Array(12)), (name) => [refused(RangeError, `${name}.length`, new Uint8Array(11), '11')]),
        ),
      },
      saveExplored: { team },
      restoreExplored: { team, bytes: typed(makeFog().saveExplored(0)) },
    },
  },
  MovementProfile: {
    make: () => makeGrid().createProfile({ size: 2 }),
    inspect: ({ size }) => size,
    outlastDispose: ['size'],
    methods: { size: {}, prepare: {} },
  },
  GoalSet: {
    make() {
      const set = makeGrid().createGoalSet();
      set.add({ x: 0, y: 0 });
      return set;
    },
    inspect: (set) => [set.size, set.has({ x: 0, y: 0 })],
    methods: { size: {}, add: { tile: onMap }, delete: { tile: start }, has: { tile: start } },
  },
  LiveFlowField: {
    make: () => makeGrid().liveFlowField({ x: 3, y: 2 }),
    inspect: (field) => [field.costAt(0, 0), field.headingAt(0, 0)],
    methods: {
      update: { maxExpansions: optional(count(1)) },
      costAt: position,
      next: position,
      headingAt: { ...position, out: optional(typed({}, 'object', 'array')) },
      headingsAt: {
        positions: notOfLength(numbers(...[0, 0, 3, 0].map(finite)), 1, 3),
        out: optional(
          also(typed(new Float64Array(4)), (name) => [refused(RangeError, `${name}.length`, new Float64Array(3), '3')]),
        ),
      },
    },
  },
  PathSearch: {
    make: () => makeGrid().startSearch({ x: 0, y: 0 }, { x: 3, y: 2 }),
    inspect: (search) => [search.step(1), search.step(Infinity)],
    methods: { step: { maxExpansions: count(1) }, cancel: {}, expansions: {} },
  },
  FlowField: {
    make: makeField,
    inspect: (field) => ({ ...field }),
    methods: { costAt: position, next: position },
  },
  Route: {
    make: () => Route.through(list(waypoint(0), waypoint(4)).good as never),
    inspect: (route) => [route.toJSON(), route.sample(3)],
    methods: {
      points: {},
      pointAt: { distance: notNaN(1), out: optional(typed({}, 'object', 'array')) },
      sample: { count: integer(3, 2, 2 ** 24) },
      toJSON: {},
    },
  },
};
