import { describe, expect, it } from 'vitest';
import {
  animation,
  box,
  circle,
  cutSheet,
  groundTile,
  type ImageSource,
  isometric,
  type Look,
  polygon,
  Renderer,
  rectangle,
  Scene,
  type SceneNode,
  sprite,
  TileLayer,
  text,
  topDown,
} from 'wayfield/engine';

const image = (width: number, height: number) => ({ width, height }) as ImageSource;
const rows = cutSheet(image(30, 80), { width: 10, height: 10 });

function boundsOf(look: Look, projection = isometric()): number[] {
  const { minX, minY, maxX, maxY } = look.boundsIn(projection);
  return [minX, minY, maxX, maxY].map((side) => Math.round(side * 1000) / 1000 + 0);
}

/** The cell of the sheet that a node shows. */
function shownBy(node: SceneNode): string {
  let shown = '';
  let suffix = '';
  const context = {
    save() {},
    restore() {},
    transform(across: number) {
      if (across < 0) suffix = ' mirrored';
    },
    drawImage(_: unknown, x: number, y: number) {
      shown = `${y / 10}:${x / 10}`;
    },
  };
  node.look.draw(context as never, node, undefined);
  return shown + suffix;
}

describe('headless, a look has bounds', () => {
  const frame = { ...rows[0][0], width: 20, anchorX: 4, anchorY: 9 };
  it.each<[string, Look, number[]]>([
    ['an image', sprite(image(20, 40)), [-10, -40, 10, 0]],
    ['a frame', sprite(frame), [-4, -9, 16, 1]],
    ['a frame mirrored about its anchor', sprite(frame, { flipX: true }), [-16, -9, 4, 1]],
    ['a frame flipped in place', sprite(frame, { flipDiagonal: true, anchor: { x: 0, y: 1 } }), [0, -20, 10, 0]],
    ['a sized and turned image', sprite(image(1, 1), { width: 20, height: 40, angle: Math.PI / 2 }), [0, -10, 40, 10]],
    ['all frames of an animation', animation([frame, image(20, 40)]), [-10, -40, 16, 1]],
    ['a stroked rectangle', rectangle({ width: 10, height: 6, stroke: 'red', lineWidth: 2 }), [-6, -4, 6, 4]],
    ['a circle', circle({ radius: 5, anchor: { x: 0.5, y: 1 } }), [-5, -10, 5, 0]],
    ['a ground tile', groundTile(), [-32, -16, 32, 16]],
    ['a box', box({ width: 3, height: 2 }), [-64, -96, 64, 32]],
    ['wrapped text', text('ab cd efghi', { size: 20, maxWidth: 35, anchor: { x: 0, y: 0 } }), [0, 0, 33, 100]],
    ['an empty layer', new TileLayer({ x: -1, y: -1, width: 2, height: 2 }), [-64, -32, 64, 32]],
  ])('%s', (_, look, bounds) => expect(boundsOf(look)).toEqual(bounds));

  it('in each projection that it is shared by', () => {
    const look = box();
    expect([boundsOf(look), boundsOf(look, topDown())]).toEqual([
      [-32, -48, 32, 16],
      [-16, -48, 16, 16],
    ]);
  });
});

describe('an animation', () => {
  it.each([isometric(), topDown()])('shows the row that faces the way it moves on a $kind screen', (projection) => {
    const node = new Scene({ projection }).add({ look: animation(rows) });
    const clockwiseFromSouth = [
      [0, 1],
      [-1, 1],
      [-1, 0],
      [-1, -1],
      [0, -1],
      [1, -1],
      [1, 0],
      [1, 1],
    ];
    const shown = clockwiseFromSouth.map(([right, down]) => {
      const { x, y } = projection.toTile(right * projection.tileWidth, down * projection.tileHeight);
      node.face(x, y);
      return shownBy(node);
    });
    expect(shown).toEqual(rows.map((_, row) => `${row}:0`));
  });

  it('mirrors the directions that it lacks', () => {
    const look = animation(rows.slice(0, 2), { directions: ['s', 'ne'], mirror: true });
    const node = new Scene({ projection: topDown() }).add({ look });
    const shown = [
      [0, 1],
      [1, -1],
      [-1, -1],
    ].map(([x, y]) => {
      node.face(x, y);
      return shownBy(node);
    });
    expect(shown).toEqual(['0:0', '1:0', '1:0 mirrored']);
  });

  it.each([
    [{}, '0112011'],
    [{ loop: false }, '0112222'],
    [{ frameRate: 5 }, '0011220'],
  ])('plays from when it was given, with %j', (options, expected) => {
    const scene = new Scene();
    scene.step(0.17);
    const [first, second, third] = rows[0];
    const node = scene.add({ look: animation([first, { ...second, duration: 0.2 }, third], options) });
    const columns = Array.from(expected, () => {
      const shown = shownBy(node);
      scene.step(0.1);
      return shown.at(-1);
    });
    expect(columns.join('')).toBe(expected);
  });
});

it('a shape is hit by its geometry, and an image by its bounds, where no pixels can be read', () => {
  const scene = new Scene();
  const node = scene.add({ interactive: true, hitTest: 'pixel' });
  const hits = [circle({ radius: 10 }), sprite(image(20, 20), { anchor: { x: 0.5, y: 0.5 } })].map((look) => {
    node.look = look;
    return [6, 9].map((offset) => scene.pick({ x: offset, y: offset }) === node);
  });
  expect(hits).toEqual([
    [true, false],
    [true, true],
  ]);
});

it('a layer keeps its cells apart, out to its far corners', () => {
  const far = 2 ** 20;
  const layer = new TileLayer({ x: -far, y: -far, width: 2 * far, height: 2 * far });
  const sides = [-far, -17, -16, -1, 0, 15, 16, far - 1];
  const cells = sides.flatMap((x) => sides.map((y) => ({ x, y, tile: image(1, 1) })));
  for (const { x, y, tile } of cells) layer.set(x, y, tile);
  layer.set(-1, -1, undefined);
  expect(cells.filter(({ x, y, tile }) => layer.get(x, y) !== tile)).toMatchObject([{ x: -1, y: -1 }]);
});

it.each<[() => unknown, string]>([
  [() => sprite('hero.png' as never), 'sprite: source must be an image or a frame, got "hero.png"'],
  [() => sprite(image(0, 0)), 'sprite: source is 0×0; has it loaded?'],
  [() => sprite(image(1, 1), { angle: Number.NaN }), 'sprite: angle must be a number'],
  [() => animation([]), 'animation: frames.length must be at least 1'],
  [() => animation(rows.slice(0, 3)), 'animation: directions must be a direction for each of the 3 rows'],
  [() => animation([rows[0]], { directions: ['up' as never] }), 'animation: directions[0] must be one of'],
  [() => circle({ radius: -1 }), 'circle: radius must be a number from 0 to 1000000000, got -1'],
  [() => polygon({ points: [] }), 'polygon: points.length must be at least 3'],
  [() => box({ depth: '1' as never }), 'box: depth must be a number'],
  [() => text(5 as never), 'text: content must be a string, got 5'],
  [() => new TileLayer({ width: 0, height: 1 }), 'new TileLayer: width must be an integer from 1'],
  [
    () => new TileLayer({ width: 2, height: 2 }).set(2, 0, rows[0][0]),
    'TileLayer.set: x must be an integer from 0 to 1, got 2',
  ],
  [() => new TileLayer({ width: 2, height: 2 }).set(0, 0, 7 as never), 'TileLayer.set: tile must be an object, got 7'],
  [() => new Renderer(null), 'new Renderer: canvas must be a canvas element, got null'],
])('bad input %# is rejected by name', (call, message) => expect(call).toThrow(message));

it('a fill sets every cell or none, and a vast layer is rejected or emptied at once', () => {
  const [grass, sand] = [0, 1].map(() => ({ width: 8, height: 8 }));
  const layer = new TileLayer({ width: 2, height: 1 });
  layer.fill(grass);
  expect(() => layer.fill((x) => (x === 0 ? sand : 'mud'))).toThrow('TileLayer.fill: tile must be');
  expect(layer.get(0, 0)).toBe(grass);

  const vast = new TileLayer({ width: 2 ** 20, height: 2 ** 20 });
  vast.set(5, 5, grass);
  expect(() => vast.fill(sand)).toThrow(RangeError);
  vast.fill(undefined);
  expect(vast.get(5, 5)).toBeUndefined();
});

it('a word that is too long is broken between letters, and never inside one', () => {
  const lines: string[] = [];
  text('e\u0301👩‍🚀🇫🇷', { maxWidth: 1 }).draw({ fillText: (line) => lines.push(line) });
  expect(lines).toEqual(['e\u0301', '👩‍🚀', '🇫🇷']);
});
