// The JSON that TexturePacker and Aseprite export, in both their hash and their array form.

import type { Point } from '../../../bindings/types.ts';
import {
  checkChoice,
  checkDistance,
  checkFinite,
  checkInteger,
  checkObject,
  checkOptions,
  checkText,
  describe,
  outOfRange,
} from '../../../common/check.ts';
import { checkAmount, checkList, checkPoint } from '../check.ts';
import { findTagFrames, splitName, type Tag } from './aseprite-tags.ts';
import { type Atlas, checkImage, type Frame, type ImageSource } from './atlas.ts';

interface FrameJson {
  filename: string;
  frame: Point & { w: number; h: number };
  /** It lies in the sheet turned clockwise by a quarter. `w` and `h` are still those of the upright picture. */
  rotated?: boolean;
  /** Where the trimmed frame lay in the original picture. */
  spriteSourceSize?: Point;
  sourceSize?: { w: number; h: number };
  /** In fractions of the original picture. TexturePacker calls it `anchor` when it exports for Pixi. */
  pivot?: Point;
  anchor?: Point;
  /** In milliseconds. */
  duration?: number;
}

/** A slice's key holds from its frame on. Its pivot is in pixels from the corner of its bounds. */
interface SliceKeyJson {
  frame: number;
  bounds: Point;
  pivot?: Point;
}

interface SliceJson {
  keys?: SliceKeyJson[];
}

export interface AtlasJson {
  frames: FrameJson[] | Record<string, FrameJson>;
  animations?: Record<string, string[]>;
  /** TexturePacker's export for Phaser lists its sheets here. That for Pixi writes a JSON file for each. */
  textures?: { image?: string; frames: AtlasJson['frames'] }[];
  meta?: { app?: string; image?: string; frameTags?: Tag[]; slices?: SliceJson[]; related_multi_packs?: string[] };
}

/** The JSON of one image. */
export interface Sheet {
  readonly json: AtlasJson;
  readonly image: ImageSource;
}

const METHOD = 'parseAtlas';
const DIRECTIONS = ['forward', 'reverse', 'pingpong', 'pingpong_reverse'];
/** Aseprite counts frames in 16 bits. */
const LAST_FRAME = 65_535;

/**
 * Reads the parsed JSON of TexturePacker or Aseprite. A frame without a pivot is anchored at the middle of the bottom
 * edge of its untrimmed picture. If the JSON lists several `textures`, give an image for each.
 */
export function parseAtlas(json: unknown, image: ImageSource | readonly ImageSource[]): Atlas {
  checkObject(METHOD, 'json', json);
  const parts = splitSheets(json);
  const images: readonly ImageSource[] = Array.isArray(image) ? image : [image];
  if (images.length !== parts.length)
    throw outOfRange(METHOD, 'the number of images', `${parts.length}`, images.length);
  return readSheets(parts.map((part, index) => ({ json: part, image: images[index] })));
}

/** The JSON of each image that a file describes. */
export function splitSheets(json: unknown): AtlasJson[] {
  const { frames, textures, animations } = (json ?? {}) as AtlasJson;
  if (frames !== undefined || !Array.isArray(textures) || textures.length === 0) return [json as AtlasJson];
  return textures.map((texture) => ({ frames: texture?.frames, animations, meta: { image: texture?.image } }));
}

/** Joins sheets into one atlas. An animation may list frames of any of them. */
export function readSheets(sheets: readonly Sheet[]): Atlas {
  const parts = sheets.map(readSheet);
  const frames = new Map(parts.flatMap((part) => [...part.frames]));
  const animations = new Map(parts.flatMap((part) => [...part.animations]));
  for (const { animations: lists = {} } of sheets.map(({ json }) => json)) {
    checkObject(METHOD, 'animations', lists);
    for (const [name, list] of Object.entries(lists)) {
      const path = `animations[${describe(name)}]`;
      checkList(METHOD, path, list);
      const steps = list.map((frameName, index) => {
        const frame = frames.get(frameName);
        if (!frame) throw outOfRange(METHOD, `${path}[${index}]`, "a frame's name", frameName);
        return frame;
      });
      animations.set(name, steps);
    }
  }
  return { image: sheets[0].image, frames, animations };
}

function readSheet({ json, image }: Sheet): Atlas {
  checkImage(METHOD, 'image', image);
  const { meta = {} } = json;
  const entries = readEntries(json.frames);
  checkOptions(METHOD, meta, 'meta');
  const { frameTags = [], slices = [] } = meta;
  checkTags(frameTags);
  const pivotKeys = readPivotKeys(slices);
  const names = entries.map(([name]) => name);
  const tagged = findTagFrames(frameTags, names, meta.app).filter(({ frames }) => frames.length > 0);
  const timeline = new Map(tagged.flatMap(({ frames }) => frames.map(({ index, number }) => [index, number])));
  const sequence = entries.map(([name, entry], index) => {
    const sliceKey = pivotKeys.filter(({ frame }) => frame <= (timeline.get(index) ?? index)).at(-1);
    return readFrame(`frames[${describe(name)}]`, entry, image, sliceKey);
  });
  const animations = new Map<string, Frame[]>();
  for (const { name, tag, frames } of tagged) {
    const steps = frames.map(({ index }) => sequence[index]);
    animations.set(name, inPlayingOrder(steps, tag));
  }
  return { image, frames: new Map(names.map((name, index) => [name, sequence[index]])), animations };
}

/** The frames with their names, in the order in which they were exported. */
function readEntries(frames: AtlasJson['frames']): [string, FrameJson][] {
  checkObject(METHOD, 'frames', frames);
  if (Array.isArray(frames)) {
    return Array.from(frames, (entry, index) => {
      checkText(METHOD, `frames[${index}].filename`, entry?.filename);
      return [entry.filename, entry];
    });
  }
  // An object lists a key such as "10" before all others, even "09". The numbers in the names restore the order.
  const entries = Object.entries(frames);
  const numberOf = ([name]: [string, FrameJson]): number => Number(splitName(name).digits);
  const isReordered = /^\d+$/.test(entries[0]?.[0]) && new Set(entries.map(numberOf)).size === entries.length;
  return isReordered ? entries.sort((a, b) => numberOf(a) - numberOf(b)) : entries;
}

function checkTags(tags: Tag[]): void {
  checkList(METHOD, 'meta.frameTags', tags);
  for (const [index, tag] of tags.entries()) {
    checkText(METHOD, `meta.frameTags[${index}].name`, tag?.name);
    const { name, from, to, direction = 'forward' } = tag;
    const path = `frameTags[${describe(name)}]`;
    checkInteger(METHOD, `${path}.from`, from, 0, LAST_FRAME);
    checkInteger(METHOD, `${path}.to`, to, from, LAST_FRAME);
    checkChoice(METHOD, `${path}.direction`, direction, DIRECTIONS);
  }
}

/** The keys of the first slice that has a pivot. */
function readPivotKeys(slices: SliceJson[]): SliceKeyJson[] {
  checkList(METHOD, 'meta.slices', slices);
  const keys = slices.find((slice) => slice?.keys?.[0]?.pivot)?.keys ?? [];
  checkList(METHOD, "a slice's keys", keys);
  for (const key of keys) checkPoint(METHOD, "a slice's bounds", key?.bounds);
  return keys;
}

function readFrame(path: string, entry: FrameJson, image: ImageSource, sliceKey: SliceKeyJson | undefined): Frame {
  checkObject(METHOD, `${path}.frame`, entry?.frame);
  const { x, y, w: width, h: height } = entry.frame;
  checkDistance(METHOD, `${path}.frame.x`, x, image.width);
  checkDistance(METHOD, `${path}.frame.y`, y, image.height);
  checkDistance(METHOD, `${path}.frame.w`, width, entry.rotated ? image.height - y : image.width - x);
  checkDistance(METHOD, `${path}.frame.h`, height, entry.rotated ? image.width - x : image.height - y);

  const { sourceSize = entry.frame, spriteSourceSize: trim = { x: 0, y: 0 }, duration } = entry;
  const pivot = entry.pivot ?? entry.anchor ?? { x: 0.5, y: 1 };
  checkObject(METHOD, `${path}.sourceSize`, sourceSize);
  checkPoint(METHOD, `${path}.spriteSourceSize`, trim);
  const anchorX = (sliceKey?.pivot ? sliceKey.bounds.x + sliceKey.pivot.x : pivot.x * sourceSize.w) - trim.x;
  const anchorY = (sliceKey?.pivot ? sliceKey.bounds.y + sliceKey.pivot.y : pivot.y * sourceSize.h) - trim.y;
  checkFinite(METHOD, `the anchor of ${path}`, anchorX + anchorY);
  const frame = { image, x, y, width, height, anchorX, anchorY, ...(entry.rotated && { rotated: true }) };
  if (duration === undefined) return frame;
  checkAmount(METHOD, `${path}.duration`, duration, 0);
  return { ...frame, duration: duration / 1000 };
}

function inPlayingOrder(steps: Frame[], { direction = 'forward' }: Tag): Frame[] {
  if (direction.endsWith('reverse')) steps.reverse();
  // The way back leaves out both ends, or a loop would show them twice.
  return direction.startsWith('pingpong') ? [...steps, ...steps.slice(1, -1).reverse()] : steps;
}
