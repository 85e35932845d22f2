import { checkText, wrongType } from '../../../common/check.ts';
import { checkList } from '../check.ts';
import type { Atlas, ImageSource } from './atlas.ts';
import { type AtlasJson, readSheets, type Sheet, splitSheets } from './atlas-json.ts';
import { fileUrl } from './file-url.ts';
import { PermanentError } from './queue.ts';
import { decodeSvg, isSvg } from './svg.ts';
import type { AssetKinds, AssetLoader, AssetsOptions, LoadContext } from './types.ts';

type Loaders = { [Kind in keyof AssetKinds]: AssetLoader<AssetKinds[Kind]> };

export function builtInLoaders({ decodeImage = decodeBitmap, loadTiledMap }: AssetsOptions): Loaders {
  return {
    image: {
      load: async ({ read, url }) => decodeImage(await read(), url),
      free: (image) => (image as Partial<ImageBitmap>).close?.(),
    },
    atlas: { load: loadAtlas },
    json: { load: async ({ read }) => parseJson(await read()) },
    binary: { load: ({ read }) => read() },
    map: {
      load({ url, read }) {
        if (!loadTiledMap) throw new Error("give new Assets the option loadTiledMap, from 'wayfield/maps'");
        return loadTiledMap(url, { read });
      },
    },
  };
}

export async function fetchBytes(url: string, signal: AbortSignal, request: AssetsOptions['fetch'] = fetch) {
  const response = await request(url, { signal });
  const { ok, status } = response;
  if (ok) return new Uint8Array(await response.arrayBuffer());
  // An unread body would keep its connection busy.
  response.body?.cancel().catch(() => {});
  const isTransient = status >= 500 || status === 408 || status === 429;
  throw new (isTransient ? Error : PermanentError)(`HTTP ${status}`);
}

/** A byte order mark is dropped. Windows saves redirected output, and what Notepad calls Unicode, as UTF-16. */
function parseJson(bytes: Uint8Array): unknown {
  const encoding = bytes[0] === 0xff ? 'utf-16le' : bytes[0] === 0xfe ? 'utf-16be' : 'utf-8';
  return JSON.parse(new TextDecoder(encoding).decode(bytes));
}

async function loadAtlas(context: LoadContext): Promise<Atlas> {
  const json = parseJson(await context.read());
  const related = (json as AtlasJson | null)?.meta?.related_multi_packs ?? [];
  checkList('parseAtlas', 'meta.related_multi_packs', related);
  const others = related.map(async (name) => {
    checkText('parseAtlas', 'a name in meta.related_multi_packs', name);
    const url = new URL(fileUrl(name), context.url).href;
    return loadSheets(context, parseJson(await context.read(url)), url);
  });
  return readSheets((await Promise.all([loadSheets(context, json, context.url), ...others])).flat());
}

async function loadSheets({ load }: LoadContext, file: unknown, fileAt: string): Promise<Sheet[]> {
  const loadSheet = async (json: AtlasJson): Promise<Sheet> => {
    const name = json?.meta?.image;
    if (typeof name !== 'string') throw wrongType('parseAtlas', 'meta.image', 'a file name', name);
    const loadImage = (url: string): Promise<ImageSource> => load('image', new URL(url, fileAt).href);
    const image = await loadImage(fileUrl(name)).catch((error) => {
      // A build step may have made it a URL, such as `hero.png?v=2`.
      if (fileUrl(name) === name) throw error;
      return loadImage(name).catch(() => Promise.reject(error));
    });
    return { json, image };
  };
  return Promise.all(splitSheets(file).map(loadSheet));
}

function decodeBitmap(bytes: Uint8Array): Promise<ImageBitmap> {
  if (typeof DOMParser === 'function' && isSvg(bytes)) return decodeSvg(bytes);
  if (typeof createImageBitmap !== 'function') {
    throw new Error('there is no createImageBitmap here; give new Assets the option decodeImage');
  }
  // The colours stay as the file has them. Converted by its gamma or profile, none would match a transparent colour.
  return createImageBitmap(new Blob([bytes as Uint8Array<ArrayBuffer>]), { colorSpaceConversion: 'none' });
}
