import { checkBoolean, checkChoice, checkOptions, outOfRange } from '../../../../common/check.ts';
import type { Frame, ImageSource } from '../../assets/atlas.ts';
import { checkAmount, checkList } from '../../check.ts';
import type { Look, SceneNode } from '../../scene/types.ts';
import { readFrames } from '../picture.ts';
import { Timeline } from '../timeline.ts';
import { Sprite, SpriteLook, type SpriteOptions } from './sprite.ts';

/** A direction on the screen: `'n'` is up. */
export type Compass = 'e' | 'se' | 's' | 'sw' | 'w' | 'nw' | 'n' | 'ne';

/** Options of `animation`. */
export interface AnimationOptions extends SpriteOptions {
  /** Frames per second. By default each frame lasts for its `duration`, or else a tenth of a second. */
  frameRate?: number;
  /** False stops on the last frame. Default true. */
  loop?: boolean;
  /** The direction that each row faces. By default four or eight rows go clockwise from `'s'`. */
  directions?: readonly Compass[];
  /** Makes each missing direction from its mirror image, as `'w'` from `'e'`. */
  mirror?: boolean;
}

/** The look that `animation` makes. */
export interface AnimationLook extends Look {
  /** The seconds that its frames take together. With several rows, those of the longest. */
  readonly duration: number;
  /** The same frames without a loop, as `playOnce` shows them. */
  readonly once: Look;
}

/** One or more, in playing order. */
type Frames = readonly (Frame | ImageSource)[];

interface Clip {
  /** Clockwise from the right of the screen. */
  readonly angle: number;
  readonly sprites: readonly Sprite[];
  readonly timeline: Timeline;
}

const METHOD = 'animation';
const COMPASS: readonly Compass[] = ['e', 'se', 's', 'sw', 'w', 'nw', 'n', 'ne'];
const EIGHTH_TURN = Math.PI / 4;
/** Lets the earlier row win a tie, so that a figure that walks between two directions does not flicker. */
const TIE_EPSILON = 1e-6;
const DEFAULT_DIRECTIONS: Record<number, readonly Compass[] | undefined> = {
  1: ['s'],
  4: ['s', 'w', 'n', 'e'],
  8: ['s', 'sw', 'w', 'nw', 'n', 'ne', 'e', 'se'],
};

/**
 * Plays frames by the node's `lookTime`. Given rows of frames, it shows the row that is nearest to the node's `heading`
 * on screen, and a turn does not restart it.
 */
export function animation(frames: Frames | readonly Frames[], options: AnimationOptions = {}): AnimationLook {
  checkList(METHOD, 'frames', frames, 1);
  checkOptions(METHOD, options);
  const { loop = true } = options;
  checkBoolean(METHOD, 'loop', loop);
  const clips = readClips(Array.isArray(frames[0]) ? (frames as Frames[]) : [frames as Frames], options);
  const all = clips.flatMap(({ sprites }) => sprites);
  const play = (loops: boolean): Look =>
    new SpriteLook(all, (node) => {
      const { sprites, timeline } = clipOf(clips, node);
      return sprites[timeline.indexAt(node.lookTime, loops)];
    });
  const duration = Math.max(...clips.map(({ timeline }) => timeline.duration));
  return Object.assign(play(loop), { duration, once: play(false) });
}

function readClips(rows: readonly Frames[], options: AnimationOptions): Clip[] {
  const { frameRate, directions = DEFAULT_DIRECTIONS[rows.length], mirror = false, flipX, anchor } = options;
  if (frameRate !== undefined) checkAmount(METHOD, 'frameRate', frameRate, 0.001, 1000);
  checkBoolean(METHOD, 'mirror', mirror);
  if (!Array.isArray(directions) || directions.length !== rows.length)
    throw outOfRange(METHOD, 'directions', `a direction for each of the ${rows.length} rows`, directions);
  const eighths = directions.map((name, index) => checkChoice(METHOD, `directions[${index}]`, name, COMPASS));

  return rows.flatMap((row, index) => {
    const name = rows.length > 1 ? `frames[${index}]` : 'frames';
    const frames = readFrames(METHOD, name, row);
    const timeline = new Timeline(frames, frameRate);
    const clip = (eighth: number, style: SpriteOptions): Clip => ({
      angle: eighth * EIGHTH_TURN,
      sprites: frames.map((frame) => new Sprite(METHOD, frame, style)),
      timeline,
    });
    const own = clip(eighths[index], options);
    const opposite = (COMPASS.length * 1.5 - eighths[index]) % COMPASS.length;
    if (!mirror || eighths.includes(opposite)) return [own];
    return [own, clip(opposite, { ...options, flipX: !flipX, anchor: anchor && { x: 1 - anchor.x, y: anchor.y } })];
  });
}

function clipOf(clips: readonly Clip[], node: SceneNode): Clip {
  // An isometric view turns the ground by an eighth. It also flattens it, but so are the figures drawn.
  const isTurned = !node.isFixed && node.scene.projection.kind === 'isometric';
  const angle = node.heading + (isTurned ? EIGHTH_TURN : 0);
  let best = clips[0];
  let bestCosine = -Infinity;
  for (const clip of clips) {
    const cosine = Math.cos(angle - clip.angle);
    if (cosine <= bestCosine + TIE_EPSILON) continue;
    best = clip;
    bestCosine = cosine;
  }
  return best;
}
