// How an entity moves. Both sides compute its position from the same exact numbers, so they agree to the last bit.

import { dataOf, Route } from '../../../bindings/path/route.ts';
import { CURVES, type RouteData } from '../../../bindings/path/route-json.ts';
import { MalformedMessage, type Reader, type Writer } from './bytes.ts';

/** The entity is here at the batch's tick. */
interface Place {
  readonly route?: undefined;
  readonly x: number;
  readonly y: number;
}

/** The entity is `startDistance` along a route at `startTick`, and goes on at `speed` tiles a second to its end. */
export interface Walk {
  readonly route: Route;
  readonly speed: number;
  readonly startTick: number;
  readonly startDistance: number;
}

export type Motion = Place | Walk;

const KINDS = ['place', 'walk'] as const;
const HEIGHTS = ['flat', 'points', 'ground'] as const;

export function distanceAt({ speed, startTick, startDistance }: Walk, tick: number, tickRate: number): number {
  return startDistance + (speed * (tick - startTick)) / tickRate;
}

function writeRoute(writer: Writer, { curve, coordinates, sharp = [], ground }: RouteData): void {
  const heights = ground ? 'ground' : coordinates.some((value, at) => at % 3 === 2 && value !== 0) ? 'points' : 'flat';
  writer
    .uint(CURVES.indexOf(curve))
    .uint(HEIGHTS.indexOf(heights))
    .uint(coordinates.length / 3);
  for (let at = 0; at < coordinates.length; at += 3) {
    writer.number(coordinates[at]).number(coordinates[at + 1]);
    if (heights !== 'flat') writer.number(coordinates[at + 2]);
  }
  writer.uint(sharp.length);
  for (const index of sharp) writer.uint(index);
  for (const piece of ground ?? []) {
    writer.uint(piece.length);
    for (const height of piece) writer.number(height);
  }
}

function readRoute(reader: Reader): Route {
  const curve = reader.choice(CURVES);
  const heights = reader.choice(HEIGHTS);
  const points = reader.list(() => [reader.number(), reader.number(), heights === 'flat' ? 0 : reader.number()]);
  const sharp = reader.list(() => reader.uint());
  const ground = heights === 'ground' ? points.slice(1).map(() => reader.list(() => reader.number())) : undefined;
  try {
    return Route.fromJSON({ version: 1, curve, points, sharp: sharp.length > 0 ? sharp : undefined, ground });
  } catch (cause) {
    throw new MalformedMessage('a route is not valid', { cause });
  }
}

export function writeMotion(writer: Writer, motion: Motion): void {
  writer.uint(KINDS.indexOf(motion.route ? 'walk' : 'place'));
  if (!motion.route) {
    writer.number(motion.x).number(motion.y);
    return;
  }
  writer.number(motion.speed).uint(motion.startTick).number(motion.startDistance);
  writeRoute(writer, dataOf(motion.route));
}

export function readMotion(reader: Reader): Motion {
  if (reader.choice(KINDS) === 'place') return { x: reader.number(), y: reader.number() };
  return { speed: reader.number(), startTick: reader.uint(), startDistance: reader.number(), route: readRoute(reader) };
}
