import fc from 'fast-check';
import { expect, it, onTestFinished, vi } from 'vitest';
import { Route, trackOf } from '../../../bindings/path/route.ts';
import { WalkerTable } from '../../../bindings/path/walker-table.ts';
import { distanceAt } from '../../../src/protocol/world/motion.ts';
import { forAll } from '../../support/property.ts';

const TICKS = 300;

const coordinate = fc.integer({ min: -400, max: 400 }).map((value) => value / 20);
const point = fc.record({ x: coordinate, y: coordinate });
const walks = fc.record({
  // A long list has more spans than a fast walker has ticks on it.
  points: fc.oneof(fc.array(point, { minLength: 1, maxLength: 6 }), fc.array(point, { minLength: 60, maxLength: 60 })),
  curve: fc.constantFrom('none', 'catmull-rom'),
  isOnGround: fc.boolean(),
  startDistance: fc.constantFrom(0, 0.3, 4, 5000),
  speed: fc.constantFrom(0, 0.7, 4, 10, 140, 1e15),
  startTick: fc.integer({ min: 0, max: 140 }),
  // So many ticks before, another walk has begun in the same slot.
  lead: fc.constantFrom(0, 1, 5, 30),
});

function routeOf({ points, curve, isOnGround }) {
  const json = Route.through(points, { curve }).toJSON();
  return Route.fromJSON(isOnGround ? { ...json, ground: json.points.slice(1).map(() => [2]) } : json);
}

/** What the table says in each tick, and what a client computes. A walker that has arrived is removed. */
function play(table, tickRate, walkers) {
  const [found, expected] = [[], []];
  const walking = new Set();
  for (let tick = 0; tick < TICKS; tick++) {
    const arrived = table.advance();
    for (const [slot, { route, startDistance, speed, startTick, lead }] of walkers) {
      if (startTick - lead === tick) {
        table.add(slot, 0, route, 1, 1);
        table.delete(slot);
      }
      if (startTick !== tick) continue;
      table.add(slot, 1000 + slot, route, startDistance, speed);
      walking.add(slot);
    }
    const slots = [...walking].sort((a, b) => a - b);
    const { ids, positions } = table.gather();
    const coordinates = slots.flatMap((slot) => [table.coordinate(slot, false), table.coordinate(slot, true)]);
    found.push([[...ids], [...positions], coordinates, arrived]);

    const distanceOf = (slot) => distanceAt(walkers.get(slot), tick, tickRate);
    const poses = slots.map((slot) => walkers.get(slot).route.pointAt(distanceOf(slot))).flatMap(({ x, y }) => [x, y]);
    const isDone = (slot) => walkers.get(slot).startTick < tick && distanceOf(slot) >= walkers.get(slot).route.length;
    expected.push([slots.map((slot) => 1000 + slot), poses, poses, slots.filter(isDone)]);
    for (const slot of arrived) {
      table.delete(slot);
      walking.delete(slot);
    }
  }
  return { found, expected };
}

// A client computes positions with pointAt, and must agree with the server to the last bit.
it('gives exactly the positions of pointAt, and each arrival in its tick', () => {
  const slots = fc.uniqueArray(fc.tuple(fc.integer({ min: 0, max: 100 }), walks), {
    selector: ([slot]) => slot,
    minLength: 1,
    maxLength: 6,
  });
  forAll(fc.tuple(fc.constantFrom(20, 29.97), slots), 60, ([tickRate, entries]) => {
    const table = new WalkerTable('test', tickRate);
    onTestFinished(() => table.dispose());
    const walkers = new Map(entries.map(([slot, walk]) => [slot, { ...walk, route: routeOf(walk) }]));
    const { found, expected } = play(table, tickRate, walkers);
    expect(found).toEqual(expected);
  });
});

it('spreads the visits to a group that sets out together on a long route', () => {
  const count = 32 * 127;
  const table = new WalkerTable('test', 20);
  onTestFinished(() => table.dispose());
  const route = Route.through([
    { x: 0, y: 0 },
    { x: 1000, y: 0 },
  ]);
  for (let slot = 0; slot < count; slot++) table.add(slot, slot, route, 0, 1);
  const visit = vi.spyOn(trackOf(route), 'writeSpans');
  const visits = Array.from({ length: TICKS }, () => {
    visit.mockClear();
    table.advance();
    return visit.mock.calls.length;
  });
  expect(new Set(visits)).toEqual(new Set([32]));
});

it('writes only a few ticks ahead for one that sets out again and again', () => {
  const table = new WalkerTable('test', 20);
  onTestFinished(() => table.dispose());
  const route = Route.through([
    { x: 0, y: 0 },
    { x: 20, y: 0 },
  ]);
  const write = vi.spyOn(trackOf(route), 'writeSpans');
  for (let tick = 0; tick < 3; tick++) {
    table.add(0, 1, route, 0, 4);
    table.advance();
    table.delete(0);
  }
  expect(write.mock.calls.map(([, , count]) => count)).toEqual([100, 4, 4]);
});
