// What Tiled can draw that no ready look does.

import type { ImageLayer, TiledLayer, TiledObject, TiledText } from '../../maps/tiled/types.ts';
import type { ImageSource } from '../assets/atlas.ts';
import { sprite } from '../draw/looks/sprite.ts';
import { text } from '../draw/looks/text.ts';
import type { Look } from '../scene/types.ts';

/** Pixels that a repeating image reaches each way. */
const ENDLESS = 1e9;
const SHARES = { left: 0, justify: 0, top: 0, center: 0.5, right: 1, bottom: 1 };

/** Tiled names its modes as a canvas does, but for two. */
export function withBlendMode(look: Look, { blendMode }: TiledLayer): Look {
  if (blendMode === 'normal') return look;
  return {
    boundsIn: (projection) => look.boundsIn(projection),
    covers: (x, y, node) => look.covers?.(x, y, node) ?? true,
    draw(context, node, info) {
      context.globalCompositeOperation = blendMode === 'add' ? 'lighter' : (blendMode as GlobalCompositeOperation);
      look.draw(context, node, info);
    },
  };
}

/** Its top left is at the node. */
export function imageLayerLook(image: ImageSource, { repeatX, repeatY }: ImageLayer): Look {
  if (!repeatX && !repeatY) return sprite(image, { anchor: { x: 0, y: 0 } });
  const [minX, maxX] = repeatX ? [-ENDLESS, ENDLESS] : [0, image.width];
  const [minY, maxY] = repeatY ? [-ENDLESS, ENDLESS] : [0, image.height];
  let pattern: CanvasPattern | null = null;
  return {
    boundsIn: () => ({ minX, minY, maxX, maxY }),
    draw(context, _, { view }) {
      pattern ??= context.createPattern(image, 'repeat');
      const [left, top] = [Math.max(minX, view.minX), Math.max(minY, view.minY)];
      context.fillStyle = pattern ?? 'transparent';
      context.fillRect(left, top, Math.min(maxX, view.maxX) - left, Math.min(maxY, view.maxY) - top);
    },
  };
}

/** The words of a text object, aligned in its box, whose top left is at the node. */
export function textObjectLook({ width, height }: TiledObject, style: TiledText): Look {
  const anchor = { x: SHARES[style.align], y: SHARES[style.verticalAlign] };
  const words = text(style.text, {
    size: style.pixelSize,
    font: style.fontFamily === 'sans-serif' ? style.fontFamily : `${JSON.stringify(style.fontFamily)}, sans-serif`,
    weight: `${style.italic ? 'italic ' : ''}${style.bold ? 'bold' : 'normal'}`,
    fill: style.color,
    maxWidth: style.wrap && width > 0 ? width : Infinity,
    align: style.align === 'justify' ? 'left' : style.align,
    anchor,
  });
  const [x, y] = [anchor.x * width, anchor.y * height];
  return {
    boundsIn(projection) {
      const { minX, minY, maxX, maxY } = words.boundsIn(projection);
      return { minX: minX + x, minY: minY + y, maxX: maxX + x, maxY: maxY + y };
    },
    draw(context, node, info) {
      context.translate(x, y);
      words.draw(context, node, info);
    },
  };
}
