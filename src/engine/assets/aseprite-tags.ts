// Finds the frames of Aseprite's tags.
//
// A tag's `from` and `to` count frames of its sprite's timeline. They are places in the sheet only if the sheet holds
// all of one sprite. Aseprite does not adjust them when it exports one tag, skips empty frames or packs several
// sprites. The names of the frames then tell what happened: by default they are "title (layer) #tag number.aseprite".

import { describe, outOfRange } from '../../../common/check.ts';

export interface Tag {
  name: string;
  from: number;
  to: number;
  direction?: string;
}

/** A frame's place in the sheet, and its number: in its name, or once it belongs to a tag, on the timeline. */
interface Numbered {
  readonly index: number;
  readonly number: number;
}

/** Frames in a row whose names differ only in a rising number. */
interface Run {
  /** The name before the number. */
  readonly stem: string;
  /** The number of the timeline's first frame: 1 for names such as `01`. */
  readonly base: number;
  /** Aseprite's own names count from 0. Those that a user chose may count from 1. */
  readonly hasDefaultNames: boolean;
  readonly frames: Numbered[];
}

export interface TagFrames {
  readonly name: string;
  readonly tag: Tag;
  readonly frames: readonly Numbered[];
}

const lengthOf = ({ from, to }: Tag): number => to - from + 1;
const endOf = (tags: readonly Tag[]): number => Math.max(...tags.map(({ to }) => to + 1));
const titleOf = ({ stem }: Run): string => stem.replace(/ (\(.*\)|#.*)$/, '');

export function splitName(name: string): { stem: string; digits: string } {
  const bare = name.replace(/\.[a-z]\w*$/i, '');
  const digits = /\d*$/.exec(bare)?.[0] ?? '';
  return { stem: bare.slice(0, bare.length - digits.length).replace(/[\s_:./-]+$/, ''), digits };
}

function runsOf(names: readonly string[]): Run[] {
  const runs: Run[] = [];
  for (const [index, name] of names.entries()) {
    const { stem, digits } = splitName(name);
    const frame = { index, number: Number(digits) };
    const run = runs.at(-1);
    if (run?.stem === stem && frame.number > run.frames[run.frames.length - 1].number) run.frames.push(frame);
    else
      runs.push({
        stem,
        base: /^0+[1-9]/.test(digits) ? 1 : 0,
        hasDefaultNames: /\.ase(prite)?$/i.test(name),
        frames: [frame],
      });
  }
  return runs;
}

function byPlace(tag: Tag): TagFrames {
  const frames = Array.from({ length: lengthOf(tag) }, (_, step) => ({
    index: tag.from + step,
    number: tag.from + step,
  }));
  return { name: tag.name, tag, frames };
}

function wholeRun(tag: Tag, frames: readonly Numbered[]): TagFrames {
  const shift = tag.from - frames[0].number;
  return { name: tag.name, tag, frames: frames.map(({ index, number }) => ({ index, number: number + shift })) };
}

/** For the frames of one sprite. A tag that has none of them gets an empty list. */
function inRun(tags: readonly Tag[], run: Run, isAseprite: boolean): TagFrames[] {
  const { frames } = run;
  const first = frames[0].number;
  const span = frames[frames.length - 1].number - first + 1;
  const end = endOf(tags);
  // One exported tag is numbered afresh, and only its length tells which it was.
  const exported = first <= 1 && end > first + span ? tags.filter((tag) => lengthOf(tag) === span) : [];
  if (exported.length > 0) return exported.map((tag) => wholeRun(tag, frames));

  const lacksFrames = span > frames.length || (run.hasDefaultNames && first > run.base && end < span);
  const isWhole = end <= frames.length && !(isAseprite && lacksFrames);
  const timeline = frames.map(({ index, number }, place) => ({ index, number: isWhole ? place : number - run.base }));
  return tags.map((tag) => ({
    name: tag.name,
    tag,
    frames: timeline.filter(({ number }) => number >= tag.from && number <= tag.to),
  }));
}

/** The tags that have a run named after them, as "Split Tags" and `{tag}` in a name give. */
function byName(tags: readonly Tag[], runs: readonly Run[], isShort: boolean): Map<Tag, Run> {
  const longestFirst = tags.map(({ name }) => name).sort((a, b) => b.length - a.length);
  const named = runs.map(({ stem }) =>
    longestFirst.find((name) => stem.endsWith(name) && /(^|[\s#_:./-])$/.test(stem.slice(0, -name.length))),
  );
  const found = new Map<Tag, Run>();
  for (const tag of tags) {
    const run = runs.filter((_, at) => named[at] === tag.name)[
      tags.filter(({ name }) => name === tag.name).indexOf(tag)
    ];
    const missing = lengthOf(tag) - (run?.frames.length ?? Infinity);
    if (missing === 0 || (missing > 0 && isShort)) found.set(tag, run);
  }
  return found;
}

/** Each sprite's tags are listed by their first frame, the longer first, so a step back begins the next sprite's. */
function groupBySprite(tags: readonly Tag[]): Tag[][] {
  const groups: Tag[][] = [];
  for (const [at, tag] of tags.entries()) {
    const last = tags[at - 1];
    if (!last || tag.from < last.from || (tag.from === last.from && tag.to >= last.to)) groups.push([]);
    groups[groups.length - 1].push(tag);
  }
  return groups;
}

function inSprites(tags: readonly Tag[], sprites: readonly Run[]): TagFrames[] {
  const groups = groupBySprite(tags);
  const holds = ({ frames }: Run): boolean => frames[frames.length - 1].number + 1 >= endOf(tags);
  const owners = groups.length === 1 ? sprites.filter(holds) : sprites;
  if (owners.length !== groups.length) {
    throw new RangeError(
      `parseAtlas: the sheet holds several sprites (${sprites.map((run) => describe(titleOf(run))).join(', ')}), and ` +
        'its tags do not say whose they are; export each sprite alone, or put {tag} in the names of the frames',
    );
  }
  return groups.flatMap((group, at) => {
    const isShared = ({ name }: Tag): boolean => tags.some((tag) => tag.name === name && !group.includes(tag));
    return inRun(group, owners[at], true).map((found) =>
      isShared(found.tag) ? { ...found, name: `${titleOf(owners[at])}/${found.name}` } : found,
    );
  });
}

/** `names` are those of the sheet's frames, in order. `app` is the program that wrote the JSON. */
export function findTagFrames(tags: readonly Tag[], names: readonly string[], app: unknown): TagFrames[] {
  if (tags.length === 0) return [];
  if (names.length === 0) throw outOfRange('parseAtlas', 'the number of frames', 'at least 1, as there are tags', 0);
  const runs = runsOf(names);
  const fits = endOf(tags) <= names.length;
  const named = byName(tags, runs, !fits);
  if (named.size > 0) {
    return tags.flatMap((tag) => {
      const run = named.get(tag);
      if (!run) return fits ? byPlace(tag) : [];
      const isShared = [...named].some(([other, { stem }]) => other.name === tag.name && stem !== run.stem);
      const title = run.stem.slice(0, -tag.name.length).replace(/[\s#_:./-]+$/, '');
      return { ...wholeRun(tag, run.frames), name: isShared ? `${title}/${tag.name}` : tag.name };
    });
  }

  // Other tools write this format too, and their names mean nothing.
  const isAseprite = /aseprite|libresprite/i.test(String(app)) || runs[0].hasDefaultNames;
  // Of split layers, the first stands for the sprite.
  const sprites = runs.filter((run, at) => at === 0 || titleOf(run) !== titleOf(runs[at - 1]));
  if (sprites.length === 1 && (isAseprite || runs.length === 1)) return inRun(tags, runs[0], isAseprite);
  const longest = Math.max(...sprites.map(({ frames }) => frames[frames.length - 1].number + 1));
  const countsEachSprite = endOf(tags) <= longest && sprites.filter(({ frames }) => frames[0].number <= 1).length > 1;
  if (isAseprite && countsEachSprite) return inSprites(tags, sprites);
  if (fits) return tags.map(byPlace);

  const frames = names.map((_, index) => ({ index, number: index }));
  const exported = tags.filter((tag) => lengthOf(tag) === names.length);
  if (exported.length > 0) return exported.map((tag) => wholeRun(tag, frames));
  throw new RangeError(
    `parseAtlas: the tags count ${endOf(tags)} frames, but the sheet has ${names.length}, and their names do not say ` +
      'which are missing; put {frame} or {tag} in the names of the frames',
  );
}
