// An entity's behaviours, as the rest of the world sees them. `AiController` carries them out.

import type { PathStatus } from '../../../../bindings/index.ts';
import type { Pursuit } from '../../../movement/pursuit.ts';
import type { Wandering } from '../../../movement/wandering.ts';

export const TARGET_KINDS = ['players', 'npcs', 'all'] as const;

export interface Chase<Target> {
  target: Target | undefined;
  /** Without one, the chaser looks for nobody. */
  readonly range: number | undefined;
  readonly among: (typeof TARGET_KINDS)[number];
  readonly reach: number;
  readonly giveUpRange: number;
}

export interface Following<Target> {
  readonly leader: Target;
  readonly distance: number;
}

export interface Behaviours<Target> {
  // In order of precedence.
  readonly chase: Chase<Target> | undefined;
  readonly following: Following<Target> | undefined;
  readonly wandering: Wandering | undefined;
  readonly pursuit: Pursuit<Target>;
  readonly isInReach: boolean;
  /** Whether the entity's latest move order is a behaviour's. The game hears nothing of how such an order ends. */
  readonly ownsOrder: boolean;
  /** Why the latest approach has not led to the target. */
  failure: PathStatus | undefined;
  /** Makes the entity forget all of its behaviours. */
  end(): void;
}
