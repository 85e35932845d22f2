// What floats over a node. Each is a child of it that no pointer stops at, so it moves, hides and ends with it.

import { checkText } from '../../../common/check.ts';
import { checkAmount } from '../check.ts';
import { READERS } from '../scene/properties.ts';
import type { Look, SceneNode } from '../scene/types.ts';
import { viewOf } from '../scene/view.ts';
import { type Caption, type CaptionStyle, caption, checkHost, textBox } from './text-box.ts';

/** Where something floats over a node. */
export interface OverheadOptions {
  /** Pixels from the node's position up to its bottom. By default a bar, a plate and a bubble stack on the current look. */
  above?: number;
  /** By default 1000, and for a bubble 1001, so that no wall hides it. */
  layer?: number;
}

/** Options of `bar`. */
export interface BarOptions extends OverheadOptions {
  /** Default 1. */
  value?: number;
  /** In pixels. Default 32. */
  width?: number;
  /** In pixels. Default 4. */
  height?: number;
  /** A CSS colour. Default green. */
  fill?: string;
  /** A CSS colour. Default nearly black. */
  background?: string;
}

/** Dispose of its node to remove it. */
export interface Bar {
  /** A child of the node that it floats over. */
  readonly node: SceneNode;
  /** How full it is. It is drawn clamped, from 0 to 1. */
  value: number;
}

/** Options of `say`. */
export interface SayOptions extends OverheadOptions, CaptionStyle {
  /** Of the scene's time. By default 3, and one more for every 20 characters. */
  seconds?: number;
}

const OVERHEAD_LAYER = 1000;
/** Pixels above the node's look. */
const GAPS = { bar: 4, namePlate: 9, say: 28 };
const BOTTOM_MIDDLE = { x: 0.5, y: 1 };
const BUBBLE_NAME = 'speech bubble';
const BUBBLE_TAIL = 6;
const LONGEST_SPEECH = 200;

function addOverhead(
  method: keyof typeof GAPS,
  host: SceneNode,
  name: string,
  look: Look,
  options: OverheadOptions,
): SceneNode {
  const { projection } = viewOf(host);
  const { above = GAPS[method] - (host.look?.boundsIn(projection).minY ?? 0), layer = OVERHEAD_LAYER } = options;
  checkAmount(method, 'above', above);
  READERS.layer(method, 'layer', layer);
  return host.add({ name, look, layer, z: above / projection.tileHeight, interactive: false });
}

/** Writes a name over a node. */
export function namePlate(node: SceneNode, name: string, options: OverheadOptions & CaptionStyle = {}): Caption {
  checkHost('namePlate', 'node', node, options);
  checkText('namePlate', 'name', name);
  const style = { size: 12, stroke: '#000c', maxWidth: 160, ...options };
  return caption(
    name,
    (content) => textBox('namePlate', content, style, BOTTOM_MIDDLE),
    (look) => addOverhead('namePlate', node, 'name plate', look, options),
  );
}

/** Puts a bar, as for health, over a node of the world or of the HUD. */
export function bar(node: SceneNode, options: BarOptions = {}): Bar {
  checkHost('bar', 'node', node, options);
  const { width = 32, height = 4, fill = '#4ade80', background = '#111c' } = options;
  let { value = 1 } = options;
  checkAmount('bar', 'value', value);
  checkAmount('bar', 'width', width, 0);
  checkAmount('bar', 'height', height, 0);
  checkText('bar', 'fill', fill);
  checkText('bar', 'background', background);
  const bounds = { minX: -width / 2 - 1, minY: -height - 2, maxX: width / 2 + 1, maxY: 0 };
  const look: Look = {
    boundsIn: () => bounds,
    draw(context) {
      context.fillStyle = background;
      context.fillRect(bounds.minX, bounds.minY, width + 2, height + 2);
      context.fillStyle = fill;
      context.fillRect(-width / 2, -height - 1, width * Math.min(Math.max(value, 0), 1), height);
    },
  };
  const own = addOverhead('bar', node, 'bar', look, options);
  return {
    node: own,
    get value() {
      return value;
    },
    set value(next) {
      checkAmount('Bar.value', 'value', next);
      if (next !== value) own.refresh();
      value = next;
    },
  };
}

/**
 * Shows a speech bubble over a node, in place of its last one, and returns the bubble's node. What a player typed cannot
 * fill the screen: line breaks become spaces, and it is cut after 200 characters.
 */
export function say(node: SceneNode, text: string, options: SayOptions = {}): SceneNode {
  checkHost('say', 'node', node, options);
  checkText('say', 'text', text);
  const letters = [...text.replace(/\s+/g, ' ').trim()];
  const speech = letters.slice(0, LONGEST_SPEECH).join('') + (letters.length > LONGEST_SPEECH ? '…' : '');
  const { above, layer = OVERHEAD_LAYER + 1, seconds = 3 + speech.length / 20 } = options;
  checkAmount('say', 'seconds', seconds, 0);
  const style = { size: 13, fill: '#111827', background: '#fff', maxWidth: 160, ...options };
  const look = textBox('say', speech, style, BOTTOM_MIDDLE, BUBBLE_TAIL);
  const former = node.children.find(({ name }) => name === BUBBLE_NAME);
  const bubble = addOverhead('say', node, BUBBLE_NAME, look, { above, layer });
  former?.dispose();
  node.scene.scheduler.after(seconds, () => bubble.dispose(), { owner: bubble });
  return bubble;
}
