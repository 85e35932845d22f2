import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Route, traceRoute } from '../../../bindings/path/route.ts';
import { forAll } from '../../support/property.ts';

const coordinate = fc.integer({ min: -40, max: 40 }).map((value) => value / 2);
const cases = fc.record({
  points: fc.array(fc.record({ x: coordinate, y: coordinate }), { minLength: 1, maxLength: 6 }),
  curve: fc.constantFrom('none', 'catmull-rom'),
  isOnGround: fc.boolean(),
  start: fc.constantFrom(0, 0.3, 4, 500),
  stride: fc.constantFrom(0, 0.2, 0.5, 7),
});

// A client computes positions with pointAt, and must agree with the server to the last bit.
it('traceRoute gives exactly the positions of pointAt', () => {
  forAll(cases, 300, ({ points, curve, isOnGround, start, stride }) => {
    const json = Route.through(points, { curve }).toJSON();
    const route = Route.fromJSON(isOnGround ? { ...json, ground: json.points.slice(1).map(() => [2]) } : json);
    const distances = Float64Array.from({ length: 32 }, (_, index) => start + index * stride);
    const positions = new Float64Array(64);
    traceRoute(route, distances, 32, positions);
    const poses = Array.from(distances, (distance) => route.pointAt(distance));
    expect([...positions]).toEqual(poses.flatMap(({ x, y }) => [x, y]));
  });
});
