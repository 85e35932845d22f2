// A Tiled map as `loadTiledMap` gives it: the same from TMX and from JSON, with every default filled in.

import type { Box, Point } from '../../../bindings/types.ts';

/** A custom property. A class is a nested record, and an object reference is the object's id, or 0 for none. */
export type TiledValue = string | number | boolean | TiledValue[] | TiledProperties;

/** Custom properties by name. */
export interface TiledProperties {
  [name: string]: TiledValue;
}

/** A map with its tilesets and templates. Images are named, not loaded. Colours are CSS: `#rrggbb` or `#rrggbbaa`. */
export interface TiledMap {
  /** The path or URL that it was read from. */
  path: string;
  /** `'orthogonal'`, `'isometric'`, `'staggered'`, `'hexagonal'` or `'oblique'`. */
  orientation: string;
  /** In tiles. It does not bound an infinite map: see `bounds`. */
  width: number;
  /** In tiles. It does not bound an infinite map: see `bounds`. */
  height: number;
  /** In pixels. */
  tileWidth: number;
  /** In pixels. */
  tileHeight: number;
  /** Whether its layers are chunks, which may lie at any coordinates. */
  infinite: boolean;
  /** In tiles, the maxima excluded: the map's size, or for an infinite map the box round all its tiles. */
  bounds: Box;
  /** The order in which an orthogonal map's tiles are drawn. */
  renderOrder: 'right-down' | 'right-up' | 'left-down' | 'left-up';
  /** Only on staggered and hexagonal maps. */
  stagger: { axis: 'x' | 'y'; index: 'odd' | 'even'; hexSideLength: number } | undefined;
  /** Pixels per tile, on oblique maps. */
  skew: Point;
  /** In pixels: where the centre of the view is when parallax shifts no layer. */
  parallaxOrigin: Point;
  /** Undefined if the map sets none. */
  backgroundColor: string | undefined;
  /** What Tiled's editor shows as Class. */
  type: string;
  /** Its custom properties. */
  properties: TiledProperties;
  /** By ascending `firstGid`. One that only a template uses is added at the end. */
  tilesets: Tileset[];
  /** The layer tree, bottom layer first. */
  layers: TiledLayer[];
  /** Groups flattened, in file order. */
  tileLayers: TileLayer[];
  /** Groups flattened, in file order. */
  objectLayers: ObjectLayer[];
  /** Groups flattened, in file order. */
  imageLayers: ImageLayer[];
  /** The tile of a gid, whose flip bits are ignored, signed or not. Undefined for 0, and for a tile that its tileset lacks. */
  tile(gid: number): TiledTile | undefined;
  /** Converts an object's position from pixels to tiles. It rejects staggered and hexagonal maps: see `pixelToTile`. */
  toTiles(position: Point): Point;
}

/** An image file. */
export interface TiledImage {
  /** Resolved against the file that names it. An embedded image is a `data:` URL. */
  source: string;
  /** In pixels. 0 if the file does not say. */
  width: number;
  /** In pixels. 0 if the file does not say. */
  height: number;
  /** Pixels of this colour are to be transparent. */
  transparentColor: string | undefined;
}

/** Tiles cut from one sheet, or a collection with an image for each. */
export interface Tileset {
  /** Empty if it has none. */
  name: string;
  /** What Tiled's editor shows as Class. */
  type: string;
  /** The file that it came from, unless it is embedded in the map. */
  source: string | undefined;
  /** The gid of its tile 0 in this map. */
  firstGid: number;
  /** In pixels. In a collection, that of the widest tile. */
  tileWidth: number;
  /** In pixels. In a collection, that of the tallest tile. */
  tileHeight: number;
  /** The sheet. A collection has none. */
  image: TiledImage | undefined;
  /** 0 if an old file gives neither it nor the sheet's size. */
  tileCount: number;
  /** Tiles in a row of the sheet. 0 if it is unknown. */
  columns: number;
  /** Pixels between the edge of the sheet and its tiles. */
  margin: number;
  /** Pixels between two tiles of the sheet. */
  spacing: number;
  /** Pixels by which its tiles are shifted when drawn. */
  tileOffset: Point;
  /** The point of a tile object that lies at its position: (0, 0) is the top left and (1, 1) the bottom right. */
  objectAnchor: Point;
  /** Whether tile layers draw its tiles at their own size or at the map's tile size. */
  renderSize: 'tile' | 'grid';
  /** How a tile is scaled when it is drawn at another size than its own. */
  fillMode: 'stretch' | 'preserve-aspect-fit';
  /** The grid that collision shapes were drawn on. */
  grid: { orientation: 'orthogonal' | 'isometric'; width: number; height: number };
  /** Its custom properties. */
  properties: TiledProperties;
  /** By local id, the tiles that the file describes. `map.tile` also gives the plain ones of a sheet. */
  tiles: Map<number, TiledTile>;
}

/** One tile of a tileset. */
export interface TiledTile {
  /** The tileset that it belongs to. */
  tileset: Tileset;
  /** Within the tileset. Its gid is `tileset.firstGid + id`. */
  id: number;
  /** What Tiled's editor shows as Class. */
  type: string;
  /** Its custom properties. */
  properties: TiledProperties;
  /** Its own image, or else its tileset's sheet. */
  image: TiledImage | undefined;
  /** Its top left in the image. Undefined if the tileset's `columns` is unknown. */
  corner: Point | undefined;
  /** In pixels. 0 if the tile is a whole image of unstated size. */
  width: number;
  /** In pixels. 0 if the tile is a whole image of unstated size. */
  height: number;
  /** Local ids and milliseconds. Empty for a still tile. */
  animation: { id: number; duration: number }[];
  /** Its collision shapes. */
  shapes: TiledObject[];
}

/** What all layers have. Visibility, opacity, tint, offset and parallax include those of the enclosing groups. */
export interface LayerBase {
  /** 0 before Tiled 1.2. */
  id: number;
  /** It may be empty, and need not be unique. */
  name: string;
  /** What Tiled's editor shows as Class. */
  type: string;
  /** The names of the enclosing groups, outermost first. */
  groups: string[];
  /** False if it or an enclosing group is hidden. */
  visible: boolean;
  /** From 0 to 1. */
  opacity: number;
  /** Multiplies the colours of its images. */
  tint: string | undefined;
  /** In pixels of the screen. */
  offset: Point;
  /** How fast it scrolls with the camera: 1 is as the map does, and 0 not at all. */
  parallax: Point;
  /** `'normal'`, `'add'`, `'multiply'` and so on. */
  blendMode: string;
  /** Its own custom properties, without its groups'. */
  properties: TiledProperties;
}

/** A tile placed in a layer. The diagonal flip, which swaps x and y, comes before the other two. */
export interface TiledCell {
  /** Its column, which on an infinite map may be negative. */
  x: number;
  /** Its row, which on an infinite map may be negative. */
  y: number;
  /** Without the flip bits. */
  gid: number;
  /** Mirrored left to right. */
  flipX: boolean;
  /** Mirrored top to bottom. */
  flipY: boolean;
  /** On a hexagonal map, a turn of 60° instead. */
  flipDiagonal: boolean;
  /** A turn of 120°, on hexagonal maps. */
  turn120: boolean;
}

/** A layer of tiles. */
export interface TileLayer extends LayerBase {
  /** Tells it from the other layers. */
  kind: 'tiles';
  /** The box round its tiles, the maxima excluded. Undefined if it has none. */
  bounds: Box | undefined;
  /** The cells that are not empty: row by row, and in an infinite map chunk by chunk. */
  tiles(): Iterable<TiledCell>;
  /** Undefined where the layer is empty. Fractions are floored. */
  tileAt(x: number, y: number): TiledCell | undefined;
}

/** A layer of shapes, tile objects and text. */
export interface ObjectLayer extends LayerBase {
  /** Tells it from the other layers. */
  kind: 'objects';
  /** Whether objects are drawn by their y or in file order. */
  drawOrder: 'topdown' | 'index';
  /** In file order. */
  objects: TiledObject[];
}

/** A layer of one picture. */
export interface ImageLayer extends LayerBase {
  /** Tells it from the other layers. */
  kind: 'image';
  /** Undefined if none was chosen. */
  image: TiledImage | undefined;
  /** Whether the image repeats without end to the left and right. */
  repeatX: boolean;
  /** Whether the image repeats without end upward and downward. */
  repeatY: boolean;
}

/** A folder of layers. */
export interface GroupLayer extends LayerBase {
  /** Tells it from the other layers. */
  kind: 'group';
  /** Bottom layer first. */
  layers: TiledLayer[];
}

/** Any layer. `kind` tells which. */
export type TiledLayer = TileLayer | ObjectLayer | ImageLayer | GroupLayer;

/** An object, with all that it inherits from its template and its tile. */
export interface TiledObject {
  /** What a property that refers to it holds. 0 if the file gives none. */
  id: number;
  /** It may be empty, and need not be unique. */
  name: string;
  /** What Tiled's editor shows as Class. */
  type: string;
  /** Decides which of `gid`, `points` and `text` apply. */
  shape: 'rectangle' | 'ellipse' | 'capsule' | 'point' | 'polygon' | 'polyline' | 'text' | 'tile';
  /** In pixels, which on an isometric map are unprojected: see `map.toTiles`. */
  x: number;
  /** In pixels, like `x`. */
  y: number;
  /** In pixels. 0 for a point, a polygon or a polyline. */
  width: number;
  /** In pixels. 0 for a point, a polygon or a polyline. */
  height: number;
  /** Clockwise degrees about its position. */
  rotation: number;
  /** Its own, without its layer's. */
  visible: boolean;
  /** Its own, without its layer's. Default 1. */
  opacity: number;
  /** In the map's numbering and without the flip bits. 0 unless it is a tile object. */
  gid: number;
  /** Whether a tile object is mirrored left to right. */
  flipX: boolean;
  /** Whether a tile object is mirrored top to bottom. */
  flipY: boolean;
  /** Of a polygon or polyline, relative to its position. */
  points: Point[];
  /** Undefined unless it is a text object. */
  text: TiledText | undefined;
  /** Its own custom properties, over its template's, over its tile's. */
  properties: TiledProperties;
}

/** The words and style of a text object. */
export interface TiledText {
  /** Plain text, which may have several lines. */
  text: string;
  /** Default `'sans-serif'`. */
  fontFamily: string;
  /** The size of the font. Default 16. */
  pixelSize: number;
  /** Default black. */
  color: string;
  /** Whether lines break at the object's width. */
  wrap: boolean;
  /** Whether the font is bold. */
  bold: boolean;
  /** Whether the font is italic. */
  italic: boolean;
  /** Whether a line runs under the text. */
  underline: boolean;
  /** Whether a line runs through the text. */
  strikeout: boolean;
  /** Within the object's width. */
  align: 'left' | 'center' | 'right' | 'justify';
  /** Within the object's height. */
  verticalAlign: 'top' | 'center' | 'bottom';
}
