import { describe, expect, it } from 'vitest';
import { cutSheet, parseAtlas } from 'wayfield/engine';

const image = { width: 64, height: 32 } as ImageBitmap;
const cell = (column: number, more = {}) => ({ frame: { x: column * 16, y: 0, w: 16, h: 20 }, ...more });
const trimmed = { trimmed: true, spriteSourceSize: { x: 5, y: 7, w: 16, h: 20 }, sourceSize: { w: 40, h: 30 } };
const strip = [0, 1, 2, 3].map((column) => cell(column, { filename: `f${column}`, duration: 50 * (column + 1) }));

describe('parseAtlas', () => {
  it('reads the hash and the array form alike', () => {
    const atlas = parseAtlas({ frames: strip }, image);
    expect(atlas).toEqual(
      parseAtlas({ frames: Object.fromEntries(strip.map((each) => [each.filename, each])) }, image),
    );
    const expected = { image, x: 16, y: 0, width: 16, height: 20, anchorX: 8, anchorY: 20, duration: 0.1 };
    expect(atlas.frames.get('f1')).toEqual(expected);
  });

  it.each([
    [trimmed, [15, 23]],
    [{ ...trimmed, pivot: { x: 0.25, y: 0.5 } }, [5, 8]],
    [{ ...trimmed, anchor: { x: 0, y: 0 } }, [-5, -7]],
    [{ pivot: { x: 1, y: 0.5 } }, [16, 10]],
  ])('keeps the anchor where it was before trimming, case %#', (more, anchor) => {
    const frame = parseAtlas({ frames: { a: cell(1, more) } }, image).frames.get('a');
    expect([frame.anchorX, frame.anchorY]).toEqual(anchor);
  });

  it("takes a slice's pivot from each key on", () => {
    const key = (frame: number, x: number) => ({ frame, bounds: { x, y: 10, w: 4, h: 4 }, pivot: { x: 2, y: 3 } });
    const slices = [{ keys: [{ frame: 0, bounds: { x: 0, y: 0 } }] }, { keys: [key(1, 10), key(3, 20)] }];
    const { frames } = parseAtlas({ frames: strip.map((each) => ({ ...each, ...trimmed })), meta: { slices } }, image);
    expect([...frames.values()].map((frame) => `${frame.anchorX},${frame.anchorY}`)).toEqual([
      '15,23',
      '7,6',
      '7,6',
      '17,6',
    ]);
  });

  it.each([
    [undefined, 1, 3, [1, 2, 3]],
    ['reverse', 0, 2, [2, 1, 0]],
    ['pingpong', 0, 3, [0, 1, 2, 3, 2, 1]],
    ['pingpong_reverse', 0, 3, [3, 2, 1, 0, 1, 2]],
    ['pingpong', 2, 2, [2]],
  ])('unrolls a tag of direction %s from %i to %i', (direction, from, to, columns) => {
    const { animations } = parseAtlas(
      { frames: strip, meta: { frameTags: [{ name: 'go', from, to, direction }] } },
      image,
    );
    expect(animations.get('go').map(({ x }) => x / 16)).toEqual(columns);
  });

  it('reads animations that list frames by name', () => {
    const { animations } = parseAtlas({ frames: strip, animations: { go: ['f2', 'f0', 'f2'] } }, image);
    expect(animations.get('go').map(({ x }) => x)).toEqual([32, 0, 32]);
  });

  it.each([
    [null, 'json must be an object, got null'],
    [{ textures: [] }, 'frames must be an object, got undefined'],
    [{ frames: [cell(0)] }, 'frames[0].filename must be a string'],
    [{ frames: { a: null } }, 'frames["a"].frame must be an object'],
    [{ frames: { a: cell(3, { rotated: true }) } }, 'frames["a"].frame.h must be a number from 0 to 16, got 20'],
    [{ frames: { a: cell(3.5) } }, 'frames["a"].frame.w must be a number from 0 to 8, got 16'],
    [{ frames: { a: cell(0, { pivot: {} }) } }, 'the anchor of frames["a"] must be'],
    [{ frames: { a: cell(0, { duration: '1' }) } }, 'frames["a"].duration must be'],
    [{ frames: strip, animations: { go: ['f9'] } }, 'animations["go"][0] must be a frame\'s name, got "f9"'],
    [{ frames: strip, meta: { frameTags: [{ name: 'go', from: 1, to: 0 }] } }, 'frameTags["go"].to must be'],
  ])('rejects broken JSON, case %#', (json, message) => {
    expect(() => parseAtlas(json, image)).toThrow(`parseAtlas: ${message}`);
  });
});

describe('cutSheet', () => {
  it('cuts rows of frames that stand on their bottom edge', () => {
    const rows = cutSheet(image, { width: 16, height: 16 });
    expect(rows.map((row) => row.length)).toEqual([4, 4]);
    expect(rows[1][3]).toEqual({ image, x: 48, y: 16, width: 16, height: 16, anchorX: 8, anchorY: 16 });
  });

  it('skips the margin, the gaps and the remainder', () => {
    const rows = cutSheet(image, { width: 20, height: 12, margin: 1, spacing: 2, anchor: { x: 3, y: 4 } });
    expect(rows.flat().map(({ x, y }) => `${x},${y}`)).toEqual(['1,1', '23,1', '1,15', '23,15']);
    expect(rows[0][0]).toMatchObject({ anchorX: 3, anchorY: 4 });
  });

  it('rejects a frame that is empty or larger than the sheet', () => {
    expect(() => cutSheet(image, { width: 0, height: 8 })).toThrow(
      'cutSheet: width must be an integer from 1 to 64, got 0',
    );
    expect(() => cutSheet(image, { width: 8, height: 33 })).toThrow('cutSheet: height');
  });
});
