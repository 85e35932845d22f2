import type { Box, Point } from '../../../../bindings/types.ts';
import { checkOptions } from '../../../../common/check.ts';
import type { Frame, ImageSource } from '../../assets/atlas.ts';
import { boxAround, cornersOf, unionOf } from '../../boxes.ts';
import { checkAmount, checkPoint } from '../../check.ts';
import type { Look, SceneNode } from '../../scene/types.ts';
import { paintsPixel } from '../bitmap.ts';
import { drawPicture, type Picture, type PictureOptions, readFrame, readPicture } from '../picture.ts';

/** Options of `sprite`. */
export interface SpriteOptions extends PictureOptions {
  /**
   * The point of the flipped picture that is at the node, from (0, 0) to (1, 1). By default it is the frame's anchor,
   * which flips with the picture, or the middle of an image's bottom edge.
   */
  anchor?: Point;
  /** Turns it about the anchor: clockwise, in radians. */
  angle?: number;
}

/** An image, or a frame of an atlas. */
export function sprite(source: ImageSource | Frame, options: SpriteOptions = {}): Look {
  checkOptions('sprite', options);
  const only = new Sprite('sprite', readFrame('sprite', 'source', source), options);
  return new SpriteLook([only], () => only);
}

function anchorOf({ frame, flipX, flipY, flipDiagonal }: Picture): Point {
  const across = frame.anchorX / (frame.width || 1);
  const down = frame.anchorY / (frame.height || 1);
  const [x, y] = flipDiagonal ? [down, across] : [across, down];
  return { x: flipX ? 1 - x : x, y: flipY ? 1 - y : y };
}

export class Sprite {
  readonly bounds: Box;
  readonly picture: Picture;
  readonly #left: number;
  readonly #top: number;
  readonly #angle: number;

  constructor(method: string, frame: Frame, options: SpriteOptions) {
    const picture = readPicture(method, frame, options);
    const { anchor = anchorOf(picture), angle = 0 } = options;
    checkPoint(method, 'anchor', anchor);
    checkAmount(method, 'angle', angle);
    const { width, height } = picture;
    this.picture = picture;
    this.#angle = angle;
    // Half a pixel, as in the middle of an odd width, would blur it.
    this.#left = 0 - Math.round(anchor.x * width);
    this.#top = 0 - Math.round(anchor.y * height);
    const upright = { minX: this.#left, minY: this.#top, maxX: this.#left + width, maxY: this.#top + height };
    const [cosine, sine] = [Math.cos(angle), Math.sin(angle)];
    // Adding 0 turns -0 into 0.
    this.bounds = boxAround(
      cornersOf(upright).map(({ x, y }) => ({ x: x * cosine - y * sine + 0, y: x * sine + y * cosine + 0 })),
    );
  }

  /** With its anchor at a point of the context, which is left as it was. A tinted copy may stand in for its picture. */
  drawAt(context: CanvasRenderingContext2D, x: number, y: number, scale: number, picture = this.picture): void {
    if (this.#angle !== 0) {
      context.save();
      context.translate(x, y);
      context.rotate(this.#angle);
      context.translate(-x, -y);
    }
    const left = x + this.#left * scale;
    const top = y + this.#top * scale;
    drawPicture(context, picture, left, top, picture.width * scale, picture.height * scale);
    if (this.#angle !== 0) context.restore();
  }
}

/** A look that shows one sprite at a time. */
export class SpriteLook implements Look {
  /** The sprite, if there is just one. */
  readonly only: Sprite | undefined;
  readonly #bounds: Box;

  constructor(
    sprites: readonly Sprite[],
    readonly spriteOf: (node: SceneNode) => Sprite,
  ) {
    this.only = sprites.length === 1 ? sprites[0] : undefined;
    this.#bounds = Object.freeze(unionOf(sprites.map(({ bounds }) => bounds)));
  }

  boundsIn(): Box {
    return this.#bounds;
  }

  draw(context: CanvasRenderingContext2D, node: SceneNode): void {
    this.spriteOf(node).drawAt(context, 0, 0, 1);
  }

  covers(x: number, y: number, node: SceneNode): boolean {
    return paintsPixel(x, y, (context) => this.draw(context, node));
  }
}
