import type { Behaviour, SceneNode } from '../scene/types.ts';

/** Takes up a node. It may return what undoes that. */
type Start = (node: SceneNode) => unknown;

/**
 * The `attach` and `detach` of a behaviour with state. On a second node, or if `start` throws, the behaviour takes itself
 * off again, so that its other hooks run only for the node that it started on.
 */
export function exclusive(method: string, start: Start): Required<Pick<Behaviour, 'attach' | 'detach'>> {
  let host: SceneNode | undefined;
  let undo: unknown;
  let isRejecting = false;
  return {
    attach(this: Behaviour, node) {
      try {
        if (host) throw new Error(`${method}: it is already on the node "${host.name}"; make one for each node`);
        undo = start(node);
        host = node;
      } catch (error) {
        isRejecting = true;
        node.removeBehaviour(this);
        isRejecting = false;
        throw error;
      }
      // A callback of the game's may have disposed of the node while it started.
      if (!node.behaviours.includes(this)) this.detach?.(node);
    },
    detach(node) {
      if (isRejecting || node !== host) return;
      host = undefined;
      if (typeof undo === 'function') undo();
    },
  };
}

/** One function that calls them all. */
export function combine(...calls: (() => void)[]): () => void {
  return () => {
    for (const call of calls) call();
  };
}
