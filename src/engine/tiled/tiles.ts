import type { Point } from '../../../bindings/types.ts';
import type { TiledCell, TiledLayer, TiledMap } from '../../maps/tiled/types.ts';
import { animation } from '../draw/looks/animation.ts';
import { sprite } from '../draw/looks/sprite.ts';
import type { Look } from '../scene/types.ts';
import { artOf, cut, framesOf } from './frames.ts';
import type { MapGeometry } from './geometry.ts';
import type { MapImages } from './images.ts';
import { rotateTile, type SizedTile } from './rotate-tile.ts';

type Placed = Pick<TiledCell, 'gid' | 'flipX' | 'flipY'> & { flipDiagonal?: boolean };
type Size = { width: number; height: number };

/** The tiles of a map as one layer shows them. */
export class LayerTiles {
  constructor(
    readonly map: TiledMap,
    readonly geometry: MapGeometry,
    readonly layer: TiledLayer,
    readonly images: MapImages,
  ) {}

  /** On a hexagonal map, two of a cell's flags are turns. */
  ofCell(cell: TiledCell): SizedTile | undefined {
    if (this.map.orientation !== 'hexagonal') return this.get(cell);
    const tile = this.get({ ...cell, flipDiagonal: false });
    return tile && rotateTile(tile, (cell.flipDiagonal ? 60 : 0) + (cell.turn120 ? 120 : 0), this.images.owner);
  }

  /** Undefined for a tile that its tileset has lost. Without a size, it is drawn as in a tile layer. */
  get({ gid, flipX, flipY, flipDiagonal = false }: Placed, size?: Size): SizedTile | undefined {
    const { map } = this;
    const tile = artOf(map, gid);
    if (!tile) return undefined;
    const { frames: shown, loop } = framesOf(tile);
    const frames = shown.flatMap((each) => {
      const image = this.images.get(each.image, this.layer);
      return (image && cut(each.tile, image, each.duration)) ?? [];
    });
    if (frames.length === 0) return undefined;
    const { renderSize, fillMode, tileOffset } = tile.tileset;
    // An animated tile keeps its own size, though its own image need not be among its frames.
    const ownImage = tile.image && this.images.get(tile.image, this.layer);
    const own = (ownImage && cut(tile, ownImage)) ?? {
      width: tile.width || frames[0].width,
      height: tile.height || frames[0].height,
    };
    const place = size ?? (renderSize === 'grid' ? { width: map.tileWidth, height: map.tileHeight } : own);
    let [scaleX, scaleY] = [place.width / own.width, place.height / own.height];
    if (fillMode === 'preserve-aspect-fit') scaleX = scaleY = Math.min(scaleX, scaleY);
    const drawn = [own.width * scaleX, own.height * scaleY];
    const margins = [(place.width - drawn[0]) / 2, (place.height - drawn[1]) / 2];
    const [width, height] = flipDiagonal ? drawn.reverse() : drawn;
    const [left, below] = flipDiagonal ? margins.reverse() : margins;
    const offset = { x: left + tileOffset.x * scaleX, y: tileOffset.y * scaleY - below };
    return { frames, loop, flipX, flipY, flipDiagonal, width, height, offset };
  }
}

/** A tile as a node's look. The bottom left of its place is `foot` pixels from the node. */
export function tileLook({ frames, offset, ...picture }: SizedTile, foot: Point, angle = 0): Look {
  const anchor = { x: -(foot.x + offset.x) / picture.width, y: 1 - (foot.y + offset.y) / picture.height };
  const options = { ...picture, anchor, angle };
  return frames.length > 1 ? animation(frames, options) : sprite(frames[0], options);
}
