// The server's end of one link that predicts: it applies the client's inputs, and reports what came of them.

import type { MovementProfile, RouteOptions } from '../../../bindings/index.ts';
import { Profile } from '../../../bindings/path/movement-profile.ts';
import type { MoveOrder } from '../../movement/order.ts';
import { withProfile } from '../../movement/unit.ts';
import { writePrediction } from '../../protocol/world/batch.ts';
import type { Writer } from '../../protocol/world/bytes.ts';
import type { Drive, UnitRules } from '../../protocol/world/prediction.ts';
import { clickOptions, handleGo, handleSteer, handleStop } from './controls.ts';
import type { EntityCore } from './entity-core.ts';
import { InputQueue } from './input-queue.ts';
import type { MovementParts } from './orders.ts';

function driveOf<State>({ walk, heading }: EntityCore<State>, tick: number): Drive {
  if (walk) return { kind: 'walk', startDistance: walk.startDistance, ticks: tick - walk.startTick };
  if (heading) return { kind: heading.isFromClient ? 'step' : 'steer', ...heading.direction };
  return { kind: 'rest' };
}

/** JSON has no word for Infinity, which is the default of the options that take it. */
function plainOptions(options: RouteOptions): UnitRules['routes'] {
  const { size, closest, range, avoid, maxCost, maxExpansions, radius, curve } = options;
  const entries = Object.entries({ size, closest, range, avoid, maxCost, maxExpansions, radius, curve });
  return Object.fromEntries(entries.filter(([, value]) => value !== Infinity));
}

export class InputProcessor<State> {
  readonly inputs: InputQueue;
  readonly #parts: MovementParts<State>;
  readonly #core: EntityCore<State>;
  /** The order of the last input, if that was a click. */
  #order: MoveOrder | undefined;
  // What the client was last told.
  #unit: { profile: MovementProfile | undefined } | undefined;
  #speed = 0;
  #isReportDue = true;

  constructor(parts: MovementParts<State>, core: EntityCore<State>) {
    this.inputs = new InputQueue(parts.settings.inputDelayMs, parts.settings.tickRate);
    this.#parts = parts;
    this.#core = core;
  }

  /** Call it once entities have moved. The input says how this one moves in the next tick. */
  applyInput(): void {
    const parts = this.#parts;
    const core = this.#core;
    if (!this.#awaitsRoute()) this.inputs.elapsed++;
    const input = this.inputs.take(parts.movement.tick, core.entity.isMoving && !core.heading?.isFromClient);
    if (!input) return;
    const { order } = core;
    this.#isReportDue = true;
    this.#order = undefined;
    if (input.action === 'steer') handleSteer(parts, core, input, 1);
    else if (input.action === 'stop') handleStop(parts, core);
    else handleGo(parts, core, input, true);
    if (core.order !== order) this.#order = core.order;
  }

  /** Call it last in a tick. An entity at rest is reported once. */
  report(out: Writer): void {
    const { movement, steering } = this.#parts;
    const core = this.#core;
    const { x, y, speed } = core;
    const hasNewRules = this.#reportRules(out);
    const drive = driveOf(core, movement.tick);
    const isRejected = steering.rejected.has(core);
    const isActive = drive.kind !== 'rest' || isRejected;
    this.#isReportDue ||= isActive || hasNewRules || core.change !== undefined || speed !== this.#speed;
    if (!this.#isReportDue || this.#awaitsRoute()) return;
    const { lastStep: input, elapsed, hasBacklog } = this.inputs;
    writePrediction(out, { type: 'self', input, elapsed, x, y, speed, isRejected, hasBacklog, drive });
    this.#speed = speed;
    this.#isReportDue = isActive;
  }

  /** The client found its route at once. While the server searches, time stands still, so the two walks still agree. */
  #awaitsRoute(): boolean {
    const { order, leg, walk } = this.#core;
    return order !== undefined && order === this.#order && !leg && !walk && this.inputs.elapsed === 0;
  }

  #reportRules(out: Writer): boolean {
    const { settings } = this.#parts;
    const profile = this.#core.profile ?? settings.routes.profile;
    if (this.#unit && this.#unit.profile === profile) return false;
    this.#unit = { profile };
    const routes = plainOptions({ ...withProfile(settings.routes, profile), ...clickOptions(settings) });
    const rules = { canSteer: settings.steering, routes, profile: profile && Profile.optionsOf(profile) };
    writePrediction(out, { type: 'rules', rules });
    return true;
  }
}
