import type { Point } from '../../../bindings/types.ts';
import { checkOptions, checkText } from '../../../common/check.ts';
import { checkAmount, checkOptionalText } from '../check.ts';
import { rectangle } from '../draw/looks/shapes.ts';
import { type TextOptions, textLook } from '../draw/looks/text.ts';
import { checkLiveNode } from '../scene/node.ts';
import { topDown } from '../scene/projection.ts';
import type { Look, SceneNode } from '../scene/types.ts';

/** How a widget's text is written, and what is behind it. */
export interface CaptionStyle extends Omit<TextOptions, 'anchor'> {
  /** A CSS colour. */
  background?: string;
  /** Between the text and the top and bottom of its background, in pixels. The sides get twice as much. */
  padding?: number;
}

const CORNER_RADIUS = 6;

/** Text on a rounded background. `pivot` is its point that is at the node, and a `tail` reaches down from it to there. */
export function textBox(method: string, content: string, style: CaptionStyle, pivot: Point, tail = 0): Look {
  checkText(method, 'text', content);
  const { background, padding = background === undefined ? 0 : 4 } = style;
  checkOptionalText(method, 'background', background);
  checkAmount(method, 'padding', padding, 0);
  const label = textLook(method, content, { ...style, anchor: { x: 0, y: 0 } });
  // Text is the same size in every projection.
  const inner = label.boundsIn(topDown());
  const width = inner.maxX - inner.minX + 4 * padding;
  const height = inner.maxY - inner.minY + 2 * padding;
  const minX = 0 - Math.round(pivot.x * width);
  const minY = 0 - Math.round(pivot.y * height) - tail;
  const bounds = { minX, minY, maxX: minX + width, maxY: minY + height + tail };
  const backdrop = rectangle({ width, height, radius: CORNER_RADIUS, fill: background, anchor: { x: 0, y: 0 } });
  return {
    boundsIn: () => bounds,
    draw(context, node, info) {
      context.translate(minX, minY);
      if (background !== undefined) backdrop.draw(context, node, info);
      if (background !== undefined && tail > 0) {
        context.beginPath();
        for (const side of [-1, 0, 1]) context.lineTo(side * tail - minX, side === 0 ? -minY : height - 1);
        context.fill();
      }
      context.translate(2 * padding - inner.minX, padding - inner.minY);
      label.draw(context, node, info);
    },
  };
}

/** A label, a button or a name plate. Dispose of its node to remove it. */
export interface Caption {
  /** Move, hide or dispose of the widget by it. */
  readonly node: SceneNode;
  /** It is drawn as it is, and never read as markup. */
  text: string;
}

/** `lookOf` comes first, so that bad input adds no node. */
export function caption(content: string, lookOf: (content: string) => Look, add: (look: Look) => SceneNode): Caption {
  const node = add(lookOf(content));
  let current = content;
  return {
    node,
    get text() {
      return current;
    },
    set text(next) {
      checkText('Caption.text', 'text', next);
      if (next !== current) node.look = lookOf(next);
      current = next;
    },
  };
}

export function checkHost(method: string, name: string, node: SceneNode, options: object): void {
  checkLiveNode(method, name, node);
  checkOptions(method, options);
}
