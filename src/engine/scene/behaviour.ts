import { checkOptionalFunction, checkOptions } from '../../../common/check.ts';
import { guard, type Report } from '../../../common/guard.ts';
import type { Behaviour, SceneNode } from './types.ts';

export const STEP_HOOKS = ['preUpdate', 'update', 'postUpdate'] as const;
export const POINTER_HOOKS = ['onDown', 'onDrag', 'onUp', 'onClick'] as const;
const HOOKS = ['attach', 'detach', ...STEP_HOOKS, ...POINTER_HOOKS] as const;

export type StepHook = (typeof STEP_HOOKS)[number];
export type PointerHook = (typeof POINTER_HOOKS)[number];

/** A behaviour on a node. */
export interface Attachment {
  readonly node: SceneNode;
  readonly behaviour: Behaviour;
  /** The first step in which it runs. */
  readonly firstStep: number;
}

/** Runs a scene's behaviours. A node costs nothing in a step unless one of its behaviours has a hook for it. */
export class Behaviours {
  readonly #byHook = {
    preUpdate: new Set<Attachment>(),
    update: new Set<Attachment>(),
    postUpdate: new Set<Attachment>(),
  };
  #step = 0;

  constructor(readonly report: Report) {}

  /** One that is added during a step starts with the next, so that it never misses a hook of its first step. */
  add(node: SceneNode, behaviour: Behaviour): Attachment {
    const attachment = { node, behaviour, firstStep: this.#step + 1 };
    for (const hook of STEP_HOOKS) if (behaviour[hook]) this.#byHook[hook].add(attachment);
    return attachment;
  }

  remove(attachment: Attachment): void {
    for (const hook of STEP_HOOKS) this.#byHook[hook].delete(attachment);
  }

  beginStep(): void {
    this.#step++;
  }

  run(hook: StepHook, seconds: number): void {
    for (const { node, behaviour, firstStep } of this.#byHook[hook]) {
      if (firstStep > this.#step || node.isPaused) continue;
      try {
        behaviour[hook]?.(node, seconds);
      } catch (error) {
        this.report(error);
      }
    }
  }

  guard(call: () => unknown): void {
    guard(this.report, call);
  }
}

export function checkBehaviour(method: string, name: string, behaviour: Behaviour<never>): void {
  checkOptions(method, behaviour, name);
  for (const hook of HOOKS) checkOptionalFunction(method, `${name}.${hook}`, behaviour[hook]);
}
