import type { Point } from '../../../../bindings/types.ts';
import { checkBoolean, checkObject } from '../../../../common/check.ts';
import type { Frame, ImageSource } from '../../assets/atlas.ts';
import { checkPoint } from '../../check.ts';
import { type Picture, type PictureOptions, readFrame, readFrames, readPicture } from '../picture.ts';
import { Timeline } from '../timeline.ts';

/** A tile that is flipped, sized, moved or animated. */
export interface TileOptions extends PictureOptions {
  /** Several play by the scene's time, each for its `duration`. */
  frames: readonly (Frame | ImageSource)[];
  /** False stops on the last frame. Default true. */
  loop?: boolean;
  /** In pixels. */
  offset?: Point;
}

/**
 * What a cell shows. As in Tiled, its bottom-left corner is on that of the cell's bounding box, whatever its size and
 * its anchor. It is read once, so share one object among all the cells that show it.
 */
export type Tile = Frame | ImageSource | TileOptions;

/** A checked tile. */
export interface TileDefinition {
  readonly tile: Tile;
  readonly pictures: readonly Picture[];
  readonly timeline: Timeline;
  readonly loop: boolean;
  readonly offset: Point;
}

export function readTile(method: string, tile: Tile): TileDefinition {
  checkObject(method, 'tile', tile);
  const options: TileOptions = 'frames' in tile ? tile : { frames: [readFrame(method, 'tile', tile)] };
  const { frames: sources, loop = true, offset = { x: 0, y: 0 } } = options;
  checkBoolean(method, 'tile.loop', loop);
  checkPoint(method, 'tile.offset', offset);
  const frames = readFrames(method, 'tile.frames', sources);
  const pictures = frames.map((frame) => readPicture(method, frame, options));
  return { tile, pictures, timeline: new Timeline(frames), loop, offset: { x: offset.x, y: offset.y } };
}

export function pictureAt({ pictures, timeline, loop }: TileDefinition, seconds: number): Picture {
  return pictures.length === 1 ? pictures[0] : pictures[timeline.indexAt(seconds, loop)];
}
