// The saved orders of an entity. A new kind needs only a row here. Orders are given once all entities are back, so one may
// name another entity by its id.

import type { Point, RouteOptions } from '../../../../bindings/index.ts';
import { adoptRoute } from '../../../../bindings/path/route.ts';
import { readRouteJSON } from '../../../../bindings/path/route-json.ts';
import { readPoint } from '../../../../bindings/runtime/points.ts';
import { checkChoice, checkDistance, checkOptions } from '../../../../common/check.ts';
import { checkRoute, copyRouteOptions } from '../arguments.ts';
import type { EntityCore } from '../entity-core.ts';
import { giveOrder } from '../orders.ts';
import {
  type Context,
  type Json,
  nameOfProfile,
  profileNamed,
  readOptions,
  readRecord,
  writeOptions,
} from './values.ts';

interface OrderKind {
  /** Beside `type`. */
  readonly keys: readonly string[];
  /** Undefined unless the entity has an order of this kind. */
  write<State>(core: EntityCore<State>, context: Context<State>): Json | undefined;
  /** Checks the order and gives it. It must run none of the game's code, since the restore may yet fail. */
  give<State>(core: EntityCore<State>, saved: Json, context: Context<State>): void;
}

/** `heightAt` is code, so a restored order has the one of the world's `routes`. */
const ROUTE_OPTIONS = [
  'closest',
  'range',
  'size',
  'profile',
  'avoid',
  'maxCost',
  'maxExpansions',
  'usePrepared',
  'turnsOnly',
  'radius',
  'curve',
] as const;

const copyPoint = ({ x, y }: Point): Point => ({ x: x + 0, y: y + 0 });

/** The first that fits is saved, so a kind comes before those that it is carried out by. */
const ORDER_KINDS: Record<string, OrderKind> = {
  // The goal is saved and not the route, since the map may have changed by the time of the restore.
  goTo: {
    keys: ['to', 'options'],
    write({ order, orderNamesUnit }, context) {
      if (!order) return undefined;
      const { size, profile, avoid } = order.options;
      const options = {
        ...Object.fromEntries(ROUTE_OPTIONS.map((name) => [name, order.options[name]])),
        size: orderNamesUnit ? size : undefined,
        profile: orderNamesUnit && profile ? nameOfProfile(context, profile) : undefined,
        avoid: avoid?.map(copyPoint),
      };
      return { to: copyPoint(order.to), options: writeOptions(options) };
    },
    give(core, { to, options }, context) {
      const { method, simulation } = context;
      const own: RouteOptions = readOptions(method, 'order.options', options, ROUTE_OPTIONS);
      if (own.profile !== undefined) own.profile = profileNamed(context, own.profile);
      const checked = copyRouteOptions(method, simulation.settings.grid, own);
      giveOrder(method, simulation, core, readPoint(method, 'to', to as Point), checked);
    },
  },
  // A client's steering ends with its link.
  steer: {
    keys: ['direction'],
    write: ({ heading }) =>
      heading && !heading.isFromClient ? { direction: copyPoint(heading.direction) } : undefined,
    give: (core, { direction }, { method, simulation }) =>
      simulation.steering.hold(core, readPoint(method, 'direction', direction as Point)),
  },
  follow: {
    keys: ['route', 'distance'],
    write: ({ walk }, { simulation }) =>
      walk && { route: walk.route.toJSON(), distance: simulation.space.walkers.distanceOf(walk) },
    give(core, saved, { method, simulation }) {
      const route = adoptRoute(readRouteJSON(method, saved.route));
      const distance = saved.distance as number;
      checkDistance(method, 'order.distance', distance);
      checkRoute(method, route);
      const { x, y } = route.pointAt(distance);
      const { facing } = core;
      simulation.movement.put(core, x, y, 'teleport');
      simulation.movement.join(core, route, distance);
      simulation.movement.face(core, facing);
    },
  },
};

export function writeOrder<State>(core: EntityCore<State>, context: Context<State>): Json | undefined {
  // A behaviour gives its order again by itself.
  if (core.ai?.ownsOrder) return undefined;
  for (const [type, kind] of Object.entries(ORDER_KINDS)) {
    const saved = kind.write(core, context);
    if (saved) return { type, ...saved };
  }
  return undefined;
}

export function giveSavedOrder<State>(core: EntityCore<State>, saved: unknown, context: Context<State>): void {
  const { method } = context;
  checkOptions(method, saved, 'order');
  const { type } = saved as { type: string };
  checkChoice(method, 'order.type', type, Object.keys(ORDER_KINDS));
  const kind = ORDER_KINDS[type];
  kind.give(core, readRecord(method, 'order', saved, ['type', ...kind.keys]), context);
}
