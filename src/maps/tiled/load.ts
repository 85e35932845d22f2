import { checkCount, checkOptionalFunction, checkOptions, wrongType } from '../../../common/check.ts';
import { flatten } from '../shared/layers.ts';
import { unionOfBoxes } from './chunks.ts';
import type { DocumentType } from './document.ts';
import type { Fields } from './fields.ts';
import { Files } from './files.ts';
import { readHeader, tileConverter } from './header.ts';
import { LayerReader } from './layers.ts';
import { Project } from './project.ts';
import { defaultSource, type Read } from './read.ts';
import { MapResources } from './resources.ts';
import type { TiledMap } from './types.ts';

/** Options of `loadTiledMap`. */
export interface TiledOptions {
  /** Gives the bytes of the map, and of each tileset and template, whose path is resolved against the file naming it. */
  read?: (path: string) => Promise<Uint8Array>;
  /** The path or URL of a `.tiled-project` file. The defaults of its classes fill in the properties that are not set. */
  project?: string | { href: string };
  /** The most cells, empty ones included, that all layers may have together. Each takes 4 bytes. Default 2²⁶. */
  maxTiles?: number;
}

const DEFAULT_MAX_TILES = 2 ** 26;

async function readMap(root: Fields, files: Files, project: Project, maxTiles: number): Promise<TiledMap> {
  const header = readHeader(root, project.membersOf);
  const resources = new MapResources(files, header.orientation, project.membersOf);
  await resources.addTilesetsOf(root);
  const layers = await new LayerReader(header, resources, maxTiles).read(root);
  const leaves = flatten(layers);
  const tileLayers = leaves.filter((layer) => layer.kind === 'tiles');
  const tileBounds = header.infinite ? unionOfBoxes(tileLayers.map((layer) => layer.bounds)) : undefined;
  return {
    ...header,
    bounds: tileBounds ?? { minX: 0, minY: 0, maxX: header.width, maxY: header.height },
    tilesets: resources.tilesets,
    layers,
    tileLayers,
    objectLayers: leaves.filter((layer) => layer.kind === 'objects'),
    imageLayers: leaves.filter((layer) => layer.kind === 'image'),
    tile: resources.tile,
    toTiles: tileConverter(header),
  };
}

function readPath(method: string, name: string, path: string | { href: string }): string {
  const text = typeof path === 'string' ? path : path?.href;
  if (typeof text !== 'string' || text === '') throw wrongType(method, name, 'a path or URL', path);
  if (/^\s*[<{].*["\n]/s.test(text)) throw wrongType(method, name, "a path or URL, not the file's text", path);
  return text;
}

function openFile<Result>(
  path: string,
  type: DocumentType,
  read: Read | undefined,
  use: (root: Fields, files: Files) => Promise<Result>,
): Promise<Result> {
  const source = read ? { path, read } : defaultSource(path);
  const files = new Files(source.read);
  return files.open(source.path, type, (root) => use(root, files));
}

/**
 * Reads a Tiled map, in TMX or JSON, with its tilesets and templates: from disk in Node and by fetch in a browser or
 * from a URL, unless `read` is given. A file that is missing or broken rejects with a `TiledError`.
 *
 * @example
 * <!-- in a browser -->
 * ```js
 * import { loadTiledMap, pathGridFromTiled } from 'wayfield/maps';
 *
 * const map = await loadTiledMap('maps/town.tmx');
 * const { grid } = pathGridFromTiled(map, { walls: 'Walls' }); // each tile of that layer is a wall
 * console.log(grid.width === map.width); // true
 * ```
 */
export async function loadTiledMap(path: string | { href: string }, options: TiledOptions = {}): Promise<TiledMap> {
  const method = 'loadTiledMap';
  const name = readPath(method, 'path', path);
  checkOptions(method, options);
  const { read, maxTiles = DEFAULT_MAX_TILES } = options;
  checkOptionalFunction(method, 'options.read', read);
  checkCount(method, 'options.maxTiles', maxTiles);
  const projectPath = options.project === undefined ? undefined : readPath(method, 'options.project', options.project);
  const project = projectPath
    ? await openFile(projectPath, 'project', read, async (root) => new Project(root))
    : new Project();
  const map = await openFile(name, 'map', read, (root, files) => readMap(root, files, project, maxTiles));
  if (projectPath) project.fillIn(map);
  return map;
}
