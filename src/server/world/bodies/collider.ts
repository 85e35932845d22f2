// An entity's body, which is a circle, and how far the entity has got while a crowd moves it.

import { DEFAULTS, readParams } from '../../../../bindings/crowd/options.ts';
import type { MovementProfile, Point } from '../../../../bindings/index.ts';
import { checkOptions } from '../../../../common/check.ts';
import type { Leg } from '../../../movement/agent.ts';
import { distanceBetween } from '../../../movement/order.ts';
import type { Walk } from '../../../protocol/world/motion.ts';
import type { BodyOptions } from './types.ts';

export type Body = Readonly<Required<BodyOptions>>;

/** A player is fixed by default, since its client cannot predict a push. */
export function readBody(method: string, options: BodyOptions | undefined, isPlayer: boolean): Body | undefined {
  if (options === undefined) return undefined;
  checkOptions(method, options, 'body');
  const { radius = DEFAULTS.radius, priority = DEFAULTS.priority, fixed = isPlayer } = options;
  readParams(method, { radius, priority, fixed }, DEFAULTS);
  return Object.freeze({ radius, priority, fixed });
}

/** What a crowd has been told of one of its agents. */
export interface Membership {
  speed: number;
  profile: MovementProfile | null;
  isFixed: boolean;
  order: 'none' | 'steer' | 'waypoint' | 'target';
}

/** What a collider reads of its entity: where it is, and what moves it. */
interface Mover extends Readonly<Point> {
  readonly walk: Walk | undefined;
  readonly leg: Leg | undefined;
  readonly heading: { readonly direction: Point } | undefined;
}

export class Collider<Owner extends Mover> implements Point {
  /** Its place in its instance's list. */
  index = 0;
  /** Where it was after the last step. */
  x: number;
  y: number;
  /** How far it moved in that step. */
  moveX = 0;
  moveY = 0;
  /** Where it is expected to be a little later, as an offset, and the tick at which that was worked out. */
  aheadX = 0;
  aheadY = 0;
  aheadTick = -1;
  /** While it is in a crowd. */
  membership: Membership | undefined = undefined;
  /** The last in which it was in another's way, or another in its way. */
  contactTick = 0;
  /** The point of its leg that the crowd is taking it to. There is none yet on a new leg. */
  waypoint: Point | undefined = undefined;
  /** Along the leg, to the waypoint or else to the entity. */
  distance = 0;
  /** A target that the crowd is to take it straight to, in place of any route, and how near. */
  target: Point | undefined = undefined;
  targetRange = 0;

  constructor(
    readonly core: Owner,
    readonly body: Body,
    readonly instance: number,
  ) {
    this.x = core.x;
    this.y = core.y;
  }

  /** Steering and `follow(route)` say exactly where an entity goes, so its body is fixed while they last. */
  get isFixed(): boolean {
    const { heading, walk, leg } = this.core;
    return this.body.fixed || heading !== undefined || (walk !== undefined && leg === undefined);
  }

  /** Whether a crowd moves it. */
  get isDriven(): boolean {
    return this.membership !== undefined && !this.isFixed;
  }

  /** Whether it may move in the next tick. */
  get mayMove(): boolean {
    const { core, target } = this;
    if (core.walk || core.leg || core.heading || this.moveX !== 0 || this.moveY !== 0) return true;
    return target !== undefined && distanceBetween(core, target) > this.targetRange;
  }

  /** Whether a crowd is moving it towards a target. */
  get isClosingIn(): boolean {
    return this.target !== undefined && (this.moveX !== 0 || this.moveY !== 0);
  }

  /** About how far along its leg a crowd has taken it. */
  get walked(): number {
    return this.waypoint ? Math.max(this.distance - distanceBetween(this.core, this.waypoint), 0) : this.distance;
  }

  beginLeg(distance: number): void {
    this.distance = distance;
    this.waypoint = undefined;
  }
}
