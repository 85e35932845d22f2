import type { Point } from '../../../../bindings/types.ts';
import { checkChoice, checkDistance, checkOptions, checkText } from '../../../../common/check.ts';
import { grown } from '../../boxes.ts';
import { checkAmount, checkOptionalText, checkPoint } from '../../check.ts';
import type { Look } from '../../scene/types.ts';
import { createBitmap, hasBitmaps, paintsPixel } from '../bitmap.ts';

/** Options of `text`. */
export interface TextOptions {
  /** In pixels. Default 14. */
  size?: number;
  /** A CSS font family, already loaded, and quoted as CSS needs: `'"Press Start 2P"'`. Default `'sans-serif'`. */
  font?: string;
  /** A CSS font weight. Default `'normal'`. */
  weight?: string;
  /** Default white. */
  fill?: string;
  /** The colour of an outline. */
  stroke?: string;
  /** Of the outline. Default 3. */
  lineWidth?: number;
  /** Lines are broken to fit it: at spaces, or else within a word. */
  maxWidth?: number;
  /** Of lines within the block. Default `'center'`. */
  align?: 'left' | 'center' | 'right';
  /** The point of the block that is at the node, from (0, 0) to (1, 1). Default: its middle. */
  anchor?: Point;
}

const ALIGNMENTS = ['left', 'center', 'right'] as const;
/** In multiples of the size. */
const LINE_HEIGHT = 1.25;
const HEADLESS_LETTER_WIDTH = 0.55;

type Measure = (line: string) => number;

function measurer(font: string, size: number): Measure {
  if (!hasBitmaps()) return (line) => [...line].length * size * HEADLESS_LETTER_WIDTH;
  const context = createBitmap(1, 1);
  context.font = font;
  return (line) => context.measureText(line).width;
}

/** As a reader counts them, so that an accent stays with its letter, and an emoji in one piece. */
function lettersOf(word: string): string[] {
  if (typeof Intl.Segmenter !== 'function') return [...word];
  return Array.from(new Intl.Segmenter().segment(word), ({ segment }) => segment);
}

function wrap(paragraph: string, maxWidth: number, measure: Measure): string[] {
  if (measure(paragraph) <= maxWidth) return [paragraph];
  const lines: string[] = [];
  let line = '';
  for (const word of paragraph.split(' ')) {
    const longer = line ? `${line} ${word}` : word;
    if (measure(longer) <= maxWidth) {
      line = longer;
      continue;
    }
    if (line) lines.push(line);
    line = measure(word) <= maxWidth ? word : '';
    if (line) continue;
    for (const letter of lettersOf(word)) {
      if (line && measure(line + letter) > maxWidth) {
        lines.push(line);
        line = '';
      }
      line += letter;
    }
  }
  return [...lines, line];
}

/** Plain text, on one line or several. To change it, give the node a new look. Headless, its width is an estimate. */
export function text(content: string, options: TextOptions = {}): Look {
  return textLook('text', content, options);
}

export function textLook(method: string, content: string, options: TextOptions): Look {
  checkText(method, 'content', content);
  checkOptions(method, options);
  const { size = 14, font: family = 'sans-serif', weight = 'normal', fill = '#fff', stroke, lineWidth = 3 } = options;
  const { maxWidth = Infinity, align = 'center', anchor = { x: 0.5, y: 0.5 } } = options;
  checkAmount(method, 'size', size, 1, 1000);
  for (const [name, value] of Object.entries({ font: family, weight, fill })) checkText(method, name, value);
  checkOptionalText(method, 'stroke', stroke);
  checkAmount(method, 'lineWidth', lineWidth, 0);
  checkDistance(method, 'maxWidth', maxWidth);
  const alignment = checkChoice(method, 'align', align, ALIGNMENTS) / 2;
  checkPoint(method, 'anchor', anchor);

  const font = `${weight} ${size}px ${family}`;
  const measure = measurer(font, size);
  const lines = content.split(/\r?\n/).flatMap((paragraph) => wrap(paragraph, maxWidth, measure));
  const lineHeight = Math.ceil(size * LINE_HEIGHT);
  const width = Math.ceil(lines.reduce((widest, line) => Math.max(widest, measure(line)), 0));
  const height = lines.length * lineHeight;
  const left = 0 - Math.round(anchor.x * width);
  const top = 0 - Math.round(anchor.y * height);
  const margin = stroke === undefined ? 0 : lineWidth / 2;
  const bounds = Object.freeze(grown({ minX: left, minY: top, maxX: left + width, maxY: top + height }, margin));

  function draw(context: CanvasRenderingContext2D): void {
    context.font = font;
    context.textAlign = align;
    context.textBaseline = 'middle';
    context.fillStyle = fill;
    context.strokeStyle = stroke ?? fill;
    context.lineWidth = lineWidth;
    context.lineJoin = 'round';
    for (const [index, line] of lines.entries()) {
      const x = left + alignment * width;
      const y = top + (index + 0.5) * lineHeight;
      if (margin > 0) context.strokeText(line, x, y);
      context.fillText(line, x, y);
    }
  }
  return { boundsIn: () => bounds, draw, covers: (x, y) => paintsPixel(x, y, draw) };
}
