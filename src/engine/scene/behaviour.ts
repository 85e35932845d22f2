import { checkOptionalFunction, checkOptions } from '../../../common/check.ts';
import { guard, type Report } from '../../../common/guard.ts';
import type { PointerInfo } from '../input/types.ts';
import type { SceneNode } from './node.ts';

/** What a node does: a plain object with any of these hooks. What one throws goes to the scene's `error` event. */
export interface Behaviour<Data extends object = object> {
  /** When it is added to a node. */
  attach?(node: SceneNode<Data>): void;
  /** When it is removed, or its node is destroyed. */
  detach?(node: SceneNode<Data>): void;
  /** In each step every `preUpdate` runs, then every `update`, then every `postUpdate`. */
  preUpdate?(node: SceneNode<Data>, seconds: number): void;
  /** Like the other two, it is skipped while its node or its scene is paused. */
  update?(node: SceneNode<Data>, seconds: number): void;
  /** For what depends on where other nodes have moved in this step. */
  postUpdate?(node: SceneNode<Data>, seconds: number): void;
  /** A pointer was pressed on the node. Any of the four pointer hooks makes a node interactive. */
  onDown?(node: SceneNode<Data>, pointer: PointerInfo): void;
  /** That pointer has moved, farther than a click allows. */
  onDrag?(node: SceneNode<Data>, pointer: PointerInfo): void;
  /** That pointer was released, wherever it is, or was cancelled. */
  onUp?(node: SceneNode<Data>, pointer: PointerInfo): void;
  /** It was released without a drag. */
  onClick?(node: SceneNode<Data>, pointer: PointerInfo): void;
}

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
