// Widgets that are fixed to the screen. The parent of each is `scene.hud`, or a panel.

import type { Point } from '../../../bindings/types.ts';
import { checkFunction, checkText, outOfRange } from '../../../common/check.ts';
import { checkAmount, checkPoint } from '../check.ts';
import { rectangle } from '../draw/looks/shapes.ts';
import type { Behaviour, Look, PointerInfo, SceneNode } from '../scene/types.ts';
import { type Caption, type CaptionStyle, caption, checkHost, textBox } from './text-box.ts';

/** Where a widget is. */
export interface WidgetOptions {
  /** This point of the widget is put on the same point of the screen, or of its panel. From (0, 0), the default, to (1, 1). */
  anchor?: Point;
  /** To the right of there, in CSS pixels. */
  x?: number;
  /** Down from there, in CSS pixels. */
  y?: number;
  /** For `find` and the inspector. */
  name?: string;
}

/** Options of `button`. */
export interface ButtonOptions extends WidgetOptions, CaptionStyle {
  /** It was clicked with the main button, or tapped. */
  onClick(pointer: PointerInfo): void;
}

/** Options of `panel`. */
export interface PanelOptions extends WidgetOptions {
  /** In CSS pixels. */
  width: number;
  /** In CSS pixels. Children that overhang it are not clipped. */
  height: number;
  /** A CSS colour. Default nearly black. */
  background?: string;
}

const TOP_LEFT: Point = { x: 0, y: 0 };
const PRESSED_ALPHA = 0.7;

/** The options of a widget's node. */
function readPlace(method: string, parent: SceneNode, options: WidgetOptions): Required<WidgetOptions> {
  checkHost(method, 'parent', parent, options);
  if (!parent.isFixed) throw outOfRange(method, 'parent', 'scene.hud or a node on it', parent.name);
  const { anchor = TOP_LEFT, x = 0, y = 0, name = method } = options;
  checkPoint(method, 'anchor', anchor);
  checkAmount(method, 'x', x);
  checkAmount(method, 'y', y);
  checkText(method, 'name', name);
  // The layout anchors the HUD's own children, since the screen changes size.
  const box = parent.parent && parent.look?.boundsIn(parent.scene.hudView.projection);
  return {
    name,
    anchor: { x: anchor.x, y: anchor.y },
    x: box ? x + box.minX + anchor.x * (box.maxX - box.minX) : x,
    y: box ? y + box.minY + anchor.y * (box.maxY - box.minY) : y,
  };
}

/** Text on the screen. Clicks pass through it. */
export function label(parent: SceneNode, text: string, options: WidgetOptions & CaptionStyle = {}): Caption {
  const place = readPlace('label', parent, options);
  return caption(
    text,
    (content) => textBox('label', content, { align: 'left', ...options }, place.anchor),
    (look) => parent.add({ ...place, look }),
  );
}

/** A button, which dims while it is pressed. It works while the game is paused, but not while its own node is. */
export function button(parent: SceneNode, text: string, options: ButtonOptions): Caption {
  const place = readPlace('button', parent, options);
  const { onClick } = options;
  checkFunction('button', 'onClick', onClick);
  let isPressed = false;
  const press = (node: SceneNode, isDown: boolean): void => {
    isPressed = isDown;
    node.refresh();
  };
  const pressing: Behaviour = {
    onDown: (node, pointer) => press(node, pointer.button === 0),
    onDrag: (node) => press(node, false),
    onUp: (node) => press(node, false),
    onClick: (_node, pointer) => pointer.button === 0 && onClick(pointer),
  };
  const lookOf = (content: string): Look => {
    const face = textBox('button', content, { background: '#2563eb', padding: 7, ...options }, place.anchor);
    return {
      ...face,
      draw(context, node, info) {
        if (isPressed) context.globalAlpha *= PRESSED_ALPHA;
        face.draw(context, node, info);
      },
    };
  };
  return caption(text, lookOf, (look) => parent.add({ ...place, look, behaviours: [pressing] }));
}

/** A parent for other widgets, which stops clicks from reaching the world. Its node is at its top-left corner. */
export function panel(parent: SceneNode, options: PanelOptions): SceneNode {
  const { name, anchor, x, y } = readPlace('panel', parent, options);
  const { width, height, background = '#111827d9' } = options;
  checkAmount('panel', 'width', width, 0);
  checkAmount('panel', 'height', height, 0);
  checkText('panel', 'background', background);
  const look = rectangle({ width, height, radius: 8, fill: background, anchor: TOP_LEFT });
  return parent.add({ name, anchor, x: x - anchor.x * width, y: y - anchor.y * height, look, interactive: true });
}
