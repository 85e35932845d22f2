// Flat shapes, measured in pixels. They are hit by their geometry, so headless too.

import type { Point } from '../../../../bindings/types.ts';
import { checkOptions } from '../../../../common/check.ts';
import { boxAround, grown } from '../../boxes.ts';
import { checkAmount, checkList, checkOptionalText, checkPoint } from '../../check.ts';
import type { Look } from '../../scene/types.ts';

/** How a shape is painted, in CSS colours. With neither colour it is filled with grey. */
export interface ShapeStyle {
  /** With only a stroke, it is hollow. */
  fill?: string;
  /** Of an outline, centred on the edge. By default there is none. */
  stroke?: string;
  /** Of the stroke. Default 1. */
  lineWidth?: number;
}

/** Options of `rectangle`. */
export interface RectangleOptions extends ShapeStyle {
  /** In pixels. */
  width: number;
  /** In pixels. */
  height: number;
  /** Of its corners, cut to half of the shorter side. Default 0. */
  radius?: number;
  /** Its point that is at the node, from (0, 0) to (1, 1). Default: its middle. */
  anchor?: Point;
}

/** Options of `circle`. */
export interface CircleOptions extends ShapeStyle {
  /** In pixels. */
  radius: number;
  /** The point of its bounding square that is at the node, from (0, 0) to (1, 1). Default: its middle. */
  anchor?: Point;
}

/** Options of `polygon`. */
export interface PolygonOptions extends ShapeStyle {
  /** Three or more, in pixels from the node. */
  points: readonly Point[];
}

/** A checked style. Its `lineWidth` is 0 without a stroke. */
export type Paint = ShapeStyle & { lineWidth: number };

const DEFAULT_FILL = '#999';
const MIDDLE: Point = { x: 0.5, y: 0.5 };

export function readPaint(method: string, style: ShapeStyle): Paint {
  checkOptions(method, style);
  const { stroke, fill = stroke === undefined ? DEFAULT_FILL : undefined, lineWidth = 1 } = style;
  checkOptionalText(method, 'fill', fill);
  checkOptionalText(method, 'stroke', stroke);
  checkAmount(method, 'lineWidth', lineWidth, 0);
  return { fill, stroke, lineWidth: stroke === undefined ? 0 : lineWidth };
}

/** Fills and strokes the current path. */
export function paintPath(context: CanvasRenderingContext2D, { fill, stroke, lineWidth }: Paint): void {
  if (fill !== undefined) {
    context.fillStyle = fill;
    context.fill('evenodd');
  }
  if (stroke === undefined || lineWidth === 0) return;
  context.strokeStyle = stroke;
  context.lineWidth = lineWidth;
  // A mitre could reach far outside the bounds.
  context.lineJoin = 'round';
  context.stroke();
}

export function tracePolygon(context: CanvasRenderingContext2D, points: readonly Point[]): void {
  context.beginPath();
  for (const { x, y } of points) context.lineTo(x, y);
  context.closePath();
}

/** By the even-odd rule. */
export function isInPolygon(points: readonly Point[], x: number, y: number): boolean {
  let isInside = false;
  let from = points[points.length - 1];
  for (const to of points) {
    if (from.y > y !== to.y > y && x < from.x + ((y - from.y) * (to.x - from.x)) / (to.y - from.y))
      isInside = !isInside;
    from = to;
  }
  return isInside;
}

function roundedBox(method: string, options: RectangleOptions): Look {
  const paint = readPaint(method, options);
  const { width, height, radius: wanted = 0, anchor = MIDDLE } = options;
  checkAmount(method, 'radius', wanted, 0);
  checkAmount(method, 'width', width, 0);
  checkAmount(method, 'height', height, 0);
  checkPoint(method, 'anchor', anchor);
  const radius = Math.min(wanted, width / 2, height / 2);
  const left = 0 - anchor.x * width;
  const top = 0 - anchor.y * height;
  const margin = paint.lineWidth / 2;
  const bounds = Object.freeze(grown({ minX: left, minY: top, maxX: left + width, maxY: top + height }, margin));
  return {
    boundsIn: () => bounds,
    draw(context) {
      context.beginPath();
      if (radius > 0) context.roundRect(left, top, width, height, radius);
      else context.rect(left, top, width, height);
      paintPath(context, paint);
    },
    covers(x, y) {
      const across = Math.max(left + radius - x, x - (left + width - radius), 0);
      const down = Math.max(top + radius - y, y - (top + height - radius), 0);
      return Math.hypot(across, down) <= radius + margin;
    },
  };
}

/** A rectangle that faces the screen. */
export function rectangle(options: RectangleOptions): Look {
  return roundedBox('rectangle', options);
}

/** A circle that faces the screen. */
export function circle(options: CircleOptions): Look {
  checkOptions('circle', options);
  checkAmount('circle', 'radius', options.radius, 0);
  return roundedBox('circle', { ...options, width: 2 * options.radius, height: 2 * options.radius });
}

/** A closed polygon that faces the screen. */
export function polygon(options: PolygonOptions): Look {
  const method = 'polygon';
  const paint = readPaint(method, options);
  checkList(method, 'points', options.points, 3);
  const points = Array.from(options.points, (point, index) => {
    checkPoint(method, `points[${index}]`, point);
    return { x: point.x, y: point.y };
  });
  const bounds = Object.freeze(grown(boxAround(points), paint.lineWidth / 2));
  return {
    boundsIn: () => bounds,
    draw(context) {
      tracePolygon(context, points);
      paintPath(context, paint);
    },
    covers: (x, y) => isInPolygon(points, x, y),
  };
}
