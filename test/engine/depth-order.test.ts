import fc from 'fast-check';
import { expect, it } from 'vitest';
import { box, Scene } from 'wayfield/engine';
import { forAll } from '../support/property.ts';

const EVERYWHERE = { minX: -1e5, minY: -1e5, maxX: 1e5, maxY: 1e5 };
const look = box({ width: 0.5, depth: 0.5, height: 1.5 });
const hundredths = (min: number, max: number) => fc.integer({ min, max }).map((value) => value / 100);
const house = fc.record({
  width: hundredths(10, 1200),
  depth: hundredths(10, 1200),
  height: hundredths(10, 900),
  actors: fc.array(fc.tuple(fc.nat(3), fc.constantFrom(0, 0.01, 0.5, 0.99, 1), hundredths(1, 30)), { maxLength: 6 }),
});

it('draws an actor beside a solid on the side where its centre is', () => {
  forAll(fc.array(house, { minLength: 1, maxLength: 4 }), 150, (houses) => {
    const scene = new Scene();
    const pairs = houses.flatMap(({ actors, ...solid }, index) => {
      const [x, y] = [30 * index, -30 * index];
      const { width, depth } = solid;
      const node = scene.add({ x: x + width / 2, y: y + depth / 2, solid, look: box(solid) });
      return actors.map(([side, along, gap]) => {
        const [dx, dy] = [
          [-gap, along * depth],
          [along * width, -gap],
          [width + gap, along * depth],
          [along * width, depth + gap],
        ][side];
        return { node, actor: scene.add({ x: x + dx, y: y + dy, look }), isInFront: side >= 2 };
      });
    });
    const order = scene.view.visibleIn(EVERYWHERE);
    const drawnInFront = pairs.map(({ node, actor }) => order.indexOf(actor) > order.indexOf(node));
    scene.dispose();
    expect(drawnInFront).toEqual(pairs.map(({ isInFront }) => isInFront));
  });
});
