import type { Box } from '../../../bindings/types.ts';
import { checkOptionalFunction } from '../../../common/check.ts';
import { checkMethods } from '../check.ts';
import type { SceneNode } from './node.ts';
import type { Projection } from './projection.ts';

/** What a look is told when it draws. */
export interface DrawInfo {
  /** The scene's. On the HUD it is top-down, with tiles of one pixel. */
  readonly projection: Projection;
  /** Device pixels per pixel of the look. */
  readonly scale: number;
  /** The part of the look's own pixels that is on screen. */
  readonly view: Box;
}

/**
 * How a node is drawn. A look measures in pixels at zoom 1, from the node's position. Many nodes may share one, so it
 * keeps nothing about a node. If one changes its size, call `refresh` on its nodes.
 */
export interface Look {
  /** Encloses all that it can draw. It decides what is culled and what is clicked. */
  boundsIn(projection: Projection): Box;
  /** The context is already moved, scaled and faded for the node. */
  draw(context: CanvasRenderingContext2D, node: SceneNode, info: DrawInfo): void;
  /** Whether it covers a pixel now, for a node whose `hitTest` is `'pixel'`. Without it, the bounds count. */
  covers?(x: number, y: number, node: SceneNode): boolean;
}

export function checkLook(method: string, name: string, look: Look): void {
  checkMethods(method, name, look, 'boundsIn', 'draw');
  checkOptionalFunction(method, `${name}.covers`, look.covers);
}
