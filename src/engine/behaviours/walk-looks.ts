import { checkOptions } from '../../../common/check.ts';
import { checkLook } from '../scene/look.ts';
import type { Look } from '../scene/types.ts';

/** The looks of a node that walks. They are set only when it starts or stops, so another can be shown in between. */
export interface WalkLooks {
  /** While it stands. */
  idle: Look;
  /** While it has a route. */
  walking: Look;
}

export function checkLooks(method: string, looks: WalkLooks): void {
  checkOptions(method, looks, 'looks');
  for (const name of ['idle', 'walking'] as const) checkLook(method, `looks.${name}`, looks[name]);
}
