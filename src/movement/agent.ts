// What the planner knows of each unit that it moves.

import type { PathStatus, Point, Route, RouteOptions, RouteResult } from '../../bindings/index.ts';
import type { SlicedSearch } from '../../bindings/path/path-search.ts';
import type { LinkCrossing } from './crossing.ts';
import type { MoveOrder } from './order.ts';
import type { IndexedRoute } from './route-index.ts';
import { type Job, type Level, PRIORITY, type Priority } from './search-queue.ts';
import { NO_STRETCH } from './stretch-grid.ts';

/** How a move order ended, or will end. It holds for as long as the map stays as it is. */
export interface Answer {
  readonly order: MoveOrder;
  /** The column of the tile that holds the order's goal. */
  readonly goalColumn: number;
  readonly status: PathStatus;
  readonly tick: number;
  readonly editCount: number;
  /** Whether the map had a path to the goal. An option such as `maxCost` may still have ruled it out. */
  readonly wasConnected: boolean;
}

/** A part of an agent's route that crosses no link. The agent walks its `route` from `start` to the end. */
export class Leg implements IndexedRoute {
  firstStretch = NO_STRETCH;
  /** Whether it leads out of a wall that the agent stands in. */
  isWayOut = false;

  constructor(
    readonly agent: Agent,
    readonly route: Route,
    readonly options: RouteOptions,
    readonly start: number,
    readonly next: Leg | undefined,
    public link: LinkCrossing | undefined = undefined,
  ) {}
}

/** A search under way. Its agent may walk on meanwhile. */
export interface Search {
  readonly order: MoveOrder;
  readonly from: Point;
  /** Whether `from` is the way out of a wall that the agent stands in. */
  readonly isFromExit: boolean;
  readonly tick: number;
  readonly steps: SlicedSearch<RouteResult>;
  expansions: number;
}

/** Only the planner changes these fields. */
export abstract class Agent implements Job, Point {
  /** The latest move order, until it has ended. */
  order: MoveOrder | undefined = undefined;
  /** The last answer. The legs follow it; with none left, the agent stands where that answer left it. */
  answer: Answer | undefined = undefined;
  leg: Leg | undefined = undefined;
  search: Search | undefined = undefined;
  /** The tick by which its allowance will have paid for the routes that it has had. */
  paidTick = 0;
  level: Level | undefined = undefined;
  queuedInRun = 0;

  abstract get x(): number;
  abstract get y(): number;
  abstract get isPlayer(): boolean;

  get priority(): Priority {
    if (this.isPlayer) return PRIORITY.player;
    return this.leg ? PRIORITY.walking : PRIORITY.standing;
  }

  get expansions(): number {
    return this.search?.expansions ?? 0;
  }
}
