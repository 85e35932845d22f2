import type { Point } from '../../../bindings/types.ts';
import { checkInteger, checkOptions, wrongType } from '../../../common/check.ts';
import { checkAmount, checkPoint } from '../check.ts';

/** An image that has not loaded has no size yet, and is rejected. */
interface ImageSize {
  /** In pixels. */
  width: number;
  /** In pixels. */
  height: number;
}

/** Anything that a canvas can draw, with its size. */
export type ImageSource = CanvasImageSource & ImageSize;

/** A rectangle of an image, in pixels. */
export interface Frame {
  /** The sheet that it is part of. */
  readonly image: ImageSource;
  /** Of its left edge. */
  readonly x: number;
  /** Of its top edge. */
  readonly y: number;
  /** With 0 it draws nothing. */
  readonly width: number;
  /** With 0 it draws nothing. */
  readonly height: number;
  /** The anchor, in pixels from the frame's top-left corner. That of a trimmed frame can lie outside it. */
  readonly anchorX: number;
  /** Down from its top edge. */
  readonly anchorY: number;
  /** How long an animation shows it, in seconds. */
  readonly duration?: number;
  /** It lies in the sheet turned clockwise by a quarter, so there it is `height` wide and `width` tall. */
  readonly rotated?: boolean;
}

/** The named frames and animations of one image, or of several. */
export interface Atlas {
  /** The sheet that the frames are cut from. Of several, the first. */
  readonly image: ImageSource;
  /** By name. Of two with one name, the later. */
  readonly frames: ReadonlyMap<string, Frame>;
  /** The frames of each tag or named list, in playing order. It is empty if the JSON has none. */
  readonly animations: ReadonlyMap<string, readonly Frame[]>;
}

/** How a plain sheet is laid out, in pixels. */
export interface SheetOptions {
  /** Of one frame: a whole number that fits the sheet. */
  width: number;
  /** Of one frame: a whole number that fits the sheet. */
  height: number;
  /** The border round the sheet. Default 0. */
  margin?: number;
  /** The gap between frames. Default 0. */
  spacing?: number;
  /** In pixels from each frame's top-left corner. Default: the middle of the bottom edge, where a figure stands. */
  anchor?: Point;
}

export function checkImage(method: string, name: string, image: ImageSource): void {
  if (typeof image?.width !== 'number') throw wrongType(method, name, 'an image', image);
  const { width, height } = image;
  if (width === 0 || height === 0) throw new RangeError(`${method}: ${name} is ${width}×${height}; has it loaded?`);
  checkAmount(method, `${name}.width`, width, 0);
  checkAmount(method, `${name}.height`, height, 0);
}

/** Cuts a sheet into `rows[row][column]`. What is left at the right and the bottom is ignored. */
export function cutSheet(image: ImageSource, options: SheetOptions): Frame[][] {
  const method = 'cutSheet';
  checkImage(method, 'image', image);
  checkOptions(method, options);
  const { width, height, margin = 0, spacing = 0 } = options;
  checkInteger(method, 'margin', margin, 0, image.width);
  checkInteger(method, 'spacing', spacing, 0, image.width);
  checkInteger(method, 'width', width, 1, image.width - margin);
  checkInteger(method, 'height', height, 1, image.height - margin);
  const { anchor = { x: width / 2, y: height } } = options;
  checkPoint(method, 'anchor', anchor);
  const rows: Frame[][] = [];
  for (let y = margin; y + height <= image.height; y += height + spacing) {
    const row: Frame[] = [];
    for (let x = margin; x + width <= image.width; x += width + spacing) {
      row.push({ image, x, y, width, height, anchorX: anchor.x, anchorY: anchor.y });
    }
    rows.push(row);
  }
  return rows;
}
