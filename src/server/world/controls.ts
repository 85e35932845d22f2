// What a client may make its entity do. `allowMove` can overrule each of these.

import type { Point, RouteOptions } from '../../../bindings/index.ts';
import { isZero, limitDirection } from '../../movement/steering.ts';
import type { EntityCore } from './entity-core.ts';
import { giveOrder, type MovementParts } from './orders.ts';
import type { Settings } from './settings.ts';
import type { Player } from './types.ts';

function mayMove<State>({ settings }: MovementParts<State>, core: EntityCore<State>, to: Point | undefined): boolean {
  const { allowMove } = settings;
  return (!allowMove || allowMove(core.player as Player<State>, to) === true) && !core.isRemoved;
}

/** What a click adds to the world's `routes`. */
export function clickOptions<State>({ routes }: Settings<State>): RouteOptions {
  return { closest: routes.closest ?? true };
}

/**
 * A predicted order is planned as its client has planned it: afresh from where the entity stands, and without prepared
 * data. That data depends on the map's past edits, and would make the server choose another of two equally cheap paths.
 */
export function handleGo<State>(
  parts: MovementParts<State>,
  core: EntityCore<State>,
  { x, y }: Point,
  isPredicted: boolean,
): void {
  if (!mayMove(parts, core, { x, y })) return;
  const options = clickOptions(parts.settings);
  if (isPredicted) core.entity.stop();
  giveOrder(
    "World: a client's goTo",
    parts,
    core,
    { x, y },
    isPredicted ? { ...options, usePrepared: false } : options,
  );
}

export function handleStop<State>(parts: MovementParts<State>, core: EntityCore<State>): void {
  if (mayMove(parts, core, undefined)) core.entity.stop();
}

/** Steers for so many ticks. To take over from any other movement, the client must be allowed to stop that. */
export function handleSteer<State>(
  parts: MovementParts<State>,
  core: EntityCore<State>,
  direction: Point,
  ticks: number,
): void {
  const { settings, steering } = parts;
  if (!settings.steering) return;
  const isOwn = core.heading?.isFromClient === true;
  if (isZero(direction)) {
    if (isOwn) steering.end(core);
  } else if (isOwn || !core.entity.isMoving || mayMove(parts, core, undefined)) {
    steering.start(core, limitDirection(direction), ticks);
  }
}
