// Rooms are made, played in and let go, while others stay open. Every iteration plays the same rooms.

import { expect, it } from 'vitest';
import { AoiGrid, KeyedQuadtree, PathGrid, Quadtree } from 'wayfield';
import { World } from 'wayfield/server';
import { Random } from '../bench/workloads/random.ts';
import { seed } from '../test/support/property.ts';
import { expectFlatMemory, ITERATIONS, perIteration } from './flat-memory.ts';

const ROOMS_PER_ITERATION = perIteration(10_000);
const OPEN_AT_ONCE = 20;

interface Room {
  /** Fails if another room has harmed this one. */
  check(): void;
  dispose(): void;
}

function randomFloor(random: Random) {
  const side = 8 + random.below(56);
  const places = Array.from({ length: 2 + random.below(60) }, () => ({ x: random.below(side), y: random.below(side) }));
  const grid = new PathGrid(side, side);
  grid.fill(2, 2, 4, 4, 3);
  return { side, places, grid };
}

function kernelRoom(random: Random): Room {
  const { side, places, grid } = randomFloor(random);
  const [tree, keyed, aoi] = [new Quadtree(), new KeyedQuadtree(), new AoiGrid({ range: 9, leaveRange: 11 })];
  places.forEach((place, id) => {
    tree.set(id, place.x, place.y);
    keyed.set(place, place.x, place.y);
    aoi.add(id, place.x, place.y, { range: id === 0 ? 2 * side : undefined });
  });
  aoi.tick();
  if (random.chance(0.1)) grid.prepare();
  const [from, to] = places;
  const { cost } = grid.findPath(from, to);
  // The room closes with a search under way and a move pending.
  const search = grid.startSearch(from, to);
  search.step(1);
  aoi.move(1, 0, 0);
  return {
    check() {
      const counts = [tree.search(0, 0, side, side), keyed.search(0, 0, side, side), [0, ...aoi.visibleTo(0)]];
      expect(counts.map(({ length }) => length)).toEqual(counts.map(() => places.length));
      expect(grid.findPath(from, to).cost).toBe(cost);
    },
    dispose() {
      search.cancel();
      for (const part of [tree, keyed, aoi, grid]) part.dispose();
    },
  };
}

function worldRoom(random: Random): Room {
  const { side, places, grid } = randomFloor(random);
  const world = new World({ grid });
  world.on('error', (error) => expect.soft(error).toBeUndefined());
  const wolves = places.map((place) => world.spawn({ ...place, state: { name: 'wolf' } }));
  for (const wolf of wolves.slice(-3)) wolf.goTo(places[0]);
  // The room closes with its clock running, walkers on their way, and a link that has yet to join.
  world.connect({ send() {}, close() {} });
  world.start();
  for (let tick = 0; tick < 3; tick++) world.step();
  return {
    check: () => expect(world.within(places[0], 2 * side)).toHaveLength(places.length),
    dispose() {
      world.dispose();
      grid.dispose();
    },
  };
}

function playRooms(open: (random: Random) => Room, close: (room: Room) => void): void {
  const random = new Random(seed);
  const rooms: Room[] = [];
  for (let made = 0; made < ROOMS_PER_ITERATION || rooms.length > 0; made++) {
    if (made < ROOMS_PER_ITERATION) rooms.push(open(random));
    if (made < OPEN_AT_ONCE) continue;
    const [room] = rooms.splice(random.below(rooms.length), 1);
    room.check();
    close(room);
  }
}

const summary = (what: string) => () => `${(ITERATIONS * ROOMS_PER_ITERATION).toLocaleString('en')} ${what}`;

it('rooms of kernels that are disposed of', () =>
  expectFlatMemory(
    () => playRooms(kernelRoom, (room) => room.dispose()),
    summary('rooms of two quadtrees, a grid and an AOI, disposed of'),
  ));

it('worlds that are disposed of', () =>
  expectFlatMemory(() => playRooms(worldRoom, (room) => room.dispose()), summary('worlds, disposed of')));

it('rooms of kernels that are left to the garbage collector', () =>
  expectFlatMemory(
    () => playRooms(kernelRoom, () => {}),
    summary('rooms of kernels, forgotten'),
    // Finalizers run in no fixed order, which moves the peak.
    { wasm: 2 ** 21 },
  ));
