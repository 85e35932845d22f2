import { checkOptions, checkText } from '../../../common/check.ts';
import { checkAmount, checkOptionalText } from '../check.ts';
import { SpriteLook } from '../draw/looks/sprite.ts';
import { type Tint, Tinter } from '../draw/tinter.ts';
import { checkLiveNode, placementOf } from '../scene/node.ts';
import type { Look, Scene, SceneNode } from '../scene/types.ts';

/** Options of `flash`. */
export interface FlashOptions {
  /** A CSS colour. A translucent one lets the art show through. Default white. */
  color?: string;
  /** Default 0.1. */
  seconds?: number;
}

/** What colours a node now. */
interface Colors extends Tint {
  readonly cancelFlash?: () => void;
}

const colorsOf = new WeakMap<SceneNode, Colors>();
const tinters = new WeakMap<Scene, Tinter>();

/** Multiplies the colours of a node's look by a CSS colour, so white art takes that colour. Undefined takes it off. */
export function tint(node: SceneNode, color: string | undefined): void {
  checkLiveNode('tint', 'node', node);
  checkOptionalText('tint', 'color', color);
  recolor(node, { multiply: color });
}

/** Covers a node's look with one colour for a moment, as for a hit. Its tint and its animation go on underneath. */
export function flash(node: SceneNode, options: FlashOptions = {}): void {
  checkLiveNode('flash', 'node', node);
  checkOptions('flash', options);
  const { color = '#fff', seconds = 0.1 } = options;
  checkText('flash', 'color', color);
  checkAmount('flash', 'seconds', seconds, 0);
  colorsOf.get(node)?.cancelFlash?.();
  const cancelFlash = node.scene.scheduler.after(seconds, () => recolor(node, { cover: undefined }), { owner: node });
  recolor(node, { cover: color, cancelFlash });
}

function recolor(node: SceneNode, change: Colors): void {
  const colors = { ...colorsOf.get(node), ...change };
  colorsOf.set(node, colors);
  const isPlain = colors.multiply === undefined && colors.cover === undefined;
  placementOf(node).wrapLook = isPlain ? undefined : (look) => tinted(look, colors);
  node.refresh();
}

function tinterOf(scene: Scene): Tinter {
  const known = tinters.get(scene);
  if (known) return known;
  const tinter = new Tinter();
  tinters.set(scene, tinter);
  scene.hold(() => {
    tinters.delete(scene);
    tinter.clear();
  });
  return tinter;
}

function tinted(look: Look, colors: Tint): Look {
  return {
    boundsIn: (projection) => look.boundsIn(projection),
    draw(context, node, info) {
      const tinter = tinterOf(node.scene);
      const sprite = look instanceof SpriteLook ? look.spriteOf(node) : undefined;
      const frame = sprite && tinter.frameOf(sprite.picture.frame, colors);
      if (sprite && frame) sprite.drawAt(context, 0, 0, 1, { ...sprite.picture, frame });
      else tinter.drawLook(context, look, node, info, colors);
    },
  };
}
