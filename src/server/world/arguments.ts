// Checks of what the game passes to a world and its entities.

import { encodeOptions } from '../../../bindings/aoi/options.ts';
import {
  type AoiEntityOptions,
  type MovementProfile,
  type PathGrid,
  type Point,
  Route,
  type RouteOptions,
} from '../../../bindings/index.ts';
import { checkRouteOptions } from '../../../bindings/path/smoothing.ts';
import { coreOf } from '../../../bindings/path/tile-grid.ts';
import {
  badNumber,
  checkCoordinate,
  checkFinite,
  checkId,
  checkObject,
  checkOptions,
  MAX_COORDINATE,
  wrongType,
} from '../../../common/check.ts';
import type { EntityCore } from './entity-core.ts';
import type { Space } from './space.ts';
import type { Entity, InstanceOptions, Player, SightOptions } from './types.ts';

/** Rounding and a curve's swing must not take a position past what the indexes accept. */
export const MAX_POSITION = MAX_COORDINATE / 4;

export function checkPosition(method: string, name: string, value: number): void {
  if (!(typeof value === 'number' && Math.abs(value) <= MAX_POSITION)) {
    throw badNumber(method, name, 'a finite number within ±2.5e14', value);
  }
}

export function checkRoute(method: string, route: Route): void {
  if (!(route instanceof Route)) throw wrongType(method, 'route', 'a Route', route);
  for (const { x, y } of route.points) checkPosition(method, 'each point of route', Math.abs(x) > Math.abs(y) ? x : y);
}

export function checkCentre(method: string, centre: Point): void {
  checkObject(method, 'centre', centre);
  checkCoordinate(method, 'centre.x', centre.x);
  checkCoordinate(method, 'centre.y', centre.y);
}

export function readInstance(method: string, options: InstanceOptions): number | undefined {
  checkOptions(method, options);
  const { instance } = options;
  if (instance !== undefined) checkId(method, 'instance', instance);
  return instance;
}

/** A unit vector in 32-bit floats, as it goes on the wire. A direction of no length gives none. */
export function readDirection(method: string, direction: Point, name = 'direction'): Readonly<Point> | undefined {
  checkObject(method, name, direction);
  const { x, y } = direction;
  checkFinite(method, `${name}.x`, x);
  checkFinite(method, `${name}.y`, y);
  // Scaling first keeps the length from overflowing.
  const scale = Math.max(Math.abs(x), Math.abs(y));
  if (scale === 0) return undefined;
  const length = Math.hypot(x / scale, y / scale);
  return Object.freeze({ x: Math.fround(x / scale / length) + 0, y: Math.fround(y / scale / length) + 0 });
}

/** A player that has left passes, since the game may well still hold one. */
export function checkPlayer<State>(
  method: string,
  world: { entity(id: number): Entity<State> | undefined },
  player: Player<State>,
  name = 'player',
): void {
  const entity = player?.entity;
  if (entity && entity.player === player && (entity.isRemoved || world.entity(entity.id) === entity)) return;
  throw wrongType(method, name, 'a player of this world', player);
}

/** The core of an entity that must be in the world, and not be `self`. */
export function readOther<State>(
  method: string,
  name: string,
  space: Space<State>,
  self: EntityCore<State>,
  entity: Entity<State>,
  expected = 'another entity that is in this world',
): EntityCore<State> {
  const core = space.cores.get(entity?.id);
  if (!core || core.entity !== entity || core === self) throw wrongType(method, name, expected, entity);
  return core;
}

/** A checked copy, without the options that are the world's to set. */
export function readSight(method: string, sight: SightOptions): AoiEntityOptions {
  checkOptions(method, sight, 'sight');
  const { range, leaveRange, visible, instance, global, layers, sees, maxVisible, radius, visibleRange, team } = sight;
  const copy = { range, leaveRange, visible, instance, global, layers, sees, maxVisible, radius, visibleRange, team };
  encodeOptions(method, copy);
  return copy;
}

/** Also throws for one that has been disposed of. */
export function checkProfile(method: string, grid: PathGrid, profile: MovementProfile | undefined): void {
  if (profile !== undefined) checkRouteOptions(method, coreOf(grid), { profile });
}

/** A checked copy, since a search may start many ticks after it was asked for. */
export function copyRouteOptions(method: string, grid: PathGrid, options: RouteOptions): RouteOptions {
  checkRouteOptions(method, coreOf(grid), options);
  const given = Object.entries({
    ...options,
    avoid: options.avoid && Array.from(options.avoid, ({ x, y }) => ({ x, y })),
  });
  return Object.fromEntries(given.filter(([, value]) => value !== undefined));
}
