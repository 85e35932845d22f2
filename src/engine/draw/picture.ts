// A frame with its flips and its size: what sprites, animations and tiles all draw.

import { checkBoolean, wrongType } from '../../../common/check.ts';
import { checkImage, type Frame, type ImageSource } from '../assets/atlas.ts';
import { checkAmount, checkList } from '../check.ts';

/** How a picture is mirrored and sized. */
export interface PictureOptions {
  /** Swaps left and right. */
  flipX?: boolean;
  /** Swaps top and bottom. */
  flipY?: boolean;
  /** Swaps x and y, before the other two flips, as Tiled does. */
  flipDiagonal?: boolean;
  /** In pixels, after the flips. By default its own, whatever `height` is. */
  width?: number;
  /** In pixels, after the flips. By default its own, whatever `width` is. */
  height?: number;
}

export interface Picture extends Readonly<Required<PictureOptions>> {
  readonly frame: Frame;
}

const FRAME_NUMBERS = ['x', 'y', 'width', 'height'] as const;

/** A whole image stands on the middle of its bottom edge. */
export function readFrame(method: string, name: string, source: ImageSource | Frame): Frame {
  if (typeof source?.width !== 'number') throw wrongType(method, name, 'an image or a frame', source);
  if (!('image' in source)) {
    checkImage(method, name, source);
    const { width, height } = source;
    return { image: source, x: 0, y: 0, width, height, anchorX: width / 2, anchorY: height };
  }
  checkImage(method, `${name}.image`, source.image);
  for (const key of FRAME_NUMBERS) checkAmount(method, `${name}.${key}`, source[key], 0);
  checkAmount(method, `${name}.anchorX`, source.anchorX);
  checkAmount(method, `${name}.anchorY`, source.anchorY);
  if (source.duration !== undefined) checkAmount(method, `${name}.duration`, source.duration, 0);
  if (source.rotated !== undefined) checkBoolean(method, `${name}.rotated`, source.rotated);
  return source;
}

export function readFrames(method: string, name: string, sources: readonly (ImageSource | Frame)[]): Frame[] {
  checkList(method, name, sources, 1);
  return Array.from(sources, (source, index) => readFrame(method, `${name}[${index}]`, source));
}

export function readPicture(method: string, frame: Frame, options: PictureOptions): Picture {
  const { flipX = false, flipY = false, flipDiagonal = false } = options;
  checkBoolean(method, 'flipX', flipX);
  checkBoolean(method, 'flipY', flipY);
  checkBoolean(method, 'flipDiagonal', flipDiagonal);
  const { width = flipDiagonal ? frame.height : frame.width, height = flipDiagonal ? frame.width : frame.height } =
    options;
  checkAmount(method, 'width', width, 0);
  checkAmount(method, 'height', height, 0);
  return { frame, flipX, flipY, flipDiagonal, width, height };
}

/** Fills a rectangle with a picture, and leaves the context as it was. */
export function drawPicture(
  context: CanvasRenderingContext2D,
  { frame, flipX, flipY, flipDiagonal }: Picture,
  left: number,
  top: number,
  width: number,
  height: number,
): void {
  if (!(flipX || flipY || flipDiagonal || frame.rotated)) {
    context.drawImage(frame.image, frame.x, frame.y, frame.width, frame.height, left, top, width, height);
    return;
  }
  // Turning a rotated frame upright is a diagonal flip and then a vertical one, which the picture's own flips follow.
  const { rotated = false } = frame;
  const across = flipX !== (rotated && flipDiagonal) ? -1 : 1;
  const down = flipY !== (rotated && !flipDiagonal) ? -1 : 1;
  const swapsAxes = flipDiagonal !== rotated;
  const x = across < 0 ? left + width : left;
  const y = down < 0 ? top + height : top;
  context.save();
  if (swapsAxes) context.transform(0, down, across, 0, x, y);
  else context.transform(across, 0, 0, down, x, y);
  const [wide, tall] = swapsAxes ? [height, width] : [width, height];
  const sheetWidth = rotated ? frame.height : frame.width;
  const sheetHeight = rotated ? frame.width : frame.height;
  context.drawImage(frame.image, frame.x, frame.y, sheetWidth, sheetHeight, 0, 0, wide, tall);
  context.restore();
}
