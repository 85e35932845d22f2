// The stored form of a route.

import { checkChoice, checkCoordinate, checkInteger, checkObject, outOfRange, wrongType } from '../../common/check.ts';
import { distanceBetween, type Point3 } from './track.ts';
import type { Curve } from './types.ts';

export const CURVES: readonly Curve[] = ['catmull-rom', 'none'];

/** What `Route.toJSON` returns. Every later release reads every earlier version. */
export interface RouteJSON {
  /** The version of this format. */
  version: 1;
  /** How the points are joined. */
  curve: Curve;
  /** x, y and z of each point. No two in a row coincide. */
  points: [x: number, y: number, z: number][];
  /** The indices of the points at which a curve has a corner. */
  sharp?: number[];
  /**
   * For a route that lies on the ground: per piece between two points, the heights evenly spaced between them. The
   * curve is then that of the points seen from above.
   */
  ground?: number[][];
}

/** A route as it is held in memory: its JSON, but with the points in one flat array. */
export interface RouteData {
  readonly curve: Curve;
  /** x, y and z of each point. */
  readonly coordinates: readonly number[];
  readonly sharp: readonly number[] | undefined;
  readonly ground: readonly (readonly number[])[] | undefined;
}

/** Maps each of the points that a flat array of coordinates holds. */
export function mapPoints<Result>(
  coordinates: readonly number[],
  map: (x: number, y: number, z: number) => Result,
): Result[] {
  const results: Result[] = [];
  for (let at = 0; at < coordinates.length; at += 3) {
    results.push(map(coordinates[at], coordinates[at + 1], coordinates[at + 2]));
  }
  return results;
}

function readList<Entry>(
  method: string,
  name: string,
  list: unknown,
  read: (entry: unknown, name: string) => Entry,
): Entry[] {
  if (!Array.isArray(list)) throw wrongType(method, name, 'an array', list);
  return Array.from(list, (entry, index) => read(entry, `${name}[${index}]`));
}

function readCoordinates(method: string, name: string, list: unknown): number[] {
  if (!Array.isArray(list)) throw wrongType(method, name, 'an array', list);
  return Array.from(list, (value, index) => {
    checkCoordinate(method, `${name}[${index}]`, value);
    return value;
  });
}

function readPoints(method: string, list: unknown, isOnGround: boolean): number[] {
  let previous: Point3 | undefined;
  const points = readList(method, 'json.points', list, (entry, name) => {
    const coordinates = readCoordinates(method, name, entry);
    if (coordinates.length !== 3) throw outOfRange(method, `${name}.length`, '3', coordinates.length);
    const [x, y, z] = coordinates;
    const point = { x, y, z: isOnGround ? 0 : z };
    if (previous && distanceBetween(previous, point) === 0)
      throw new RangeError(`${method}: ${name} repeats the point before it`);
    previous = point;
    return coordinates;
  });
  if (points.length === 0) throw outOfRange(method, 'json.points.length', 'at least 1', 0);
  return points.flat();
}

function readSharp(method: string, list: unknown, pieceCount: number): number[] {
  return readList(method, 'json.sharp', list, (index, name) => {
    checkInteger(method, name, index as number, 0, pieceCount);
    return index as number;
  });
}

function readGround(method: string, list: unknown, pieceCount: number): number[][] {
  const ground = readList(method, 'json.ground', list, (heights, name) => readCoordinates(method, name, heights));
  if (ground.length !== pieceCount) throw outOfRange(method, 'json.ground.length', `${pieceCount}`, ground.length);
  return ground;
}

/** A checked copy. */
export function readRouteJSON(method: string, json: unknown): RouteData {
  checkObject(method, 'json', json);
  const { version, curve, points, sharp, ground } = json as RouteJSON;
  if (version !== 1) throw outOfRange(method, 'json.version', '1, the latest that this release reads', version);
  checkChoice(method, 'json.curve', curve, CURVES);
  const coordinates = readPoints(method, points, ground !== undefined);
  const pieceCount = coordinates.length / 3 - 1;
  return {
    curve,
    coordinates,
    sharp: sharp === undefined ? undefined : readSharp(method, sharp, pieceCount),
    ground: ground === undefined ? undefined : readGround(method, ground, pieceCount),
  };
}

/** A copy that shares nothing with the data. */
export function writeRouteJSON({ curve, coordinates, sharp, ground }: RouteData): RouteJSON {
  const json: RouteJSON = { version: 1, curve, points: mapPoints(coordinates, (x, y, z) => [x, y, z]) };
  if (sharp) json.sharp = [...sharp];
  if (ground) json.ground = ground.map((heights) => [...heights]);
  return json;
}
