import { describe, expect, it } from 'vitest';
import { SKIP_BROWSER } from '../support/browser.ts';
import { sharePage } from './shared-page.ts';
import type { StageOptions } from './stage.ts';

describe.skipIf(SKIP_BROWSER)('input in Chromium', () => {
  const page = sharePage({ hasTouch: true, deviceScaleFactor: 2 });
  const step = () => page().evaluate(() => app.step());

  /** Two sprites that overlap at (200, 130), under a decoration. The near one's left half is clear. */
  function addGame(options: StageOptions = {}, prefix = '') {
    return page().evaluate(
      ([options, prefix]) => {
        const { game, scene } = app.stage(options);
        const say = (what: string) => app.log.push(prefix + what);
        const behaviours = [
          {
            onDown: ({ name }, { device }) => say(`${device} down ${name}`),
            onDrag: ({ name }, { delta }) => say(`drag ${name} ${delta.x},${delta.y}`),
            onUp: ({ name }, { isCancelled }) => say(`${isCancelled ? 'cancel' : 'up'} ${name}`),
            onClick: ({ name }) => say(`click ${name}`),
          },
        ];
        scene.add({ name: 'near', x: 0.5, y: 0.5, look: app.sprite(app.image(40, 60, ['', '#00f'])), behaviours });
        scene.add({ name: 'far', look: app.sprite(app.image(40, 60, ['#f00'])), behaviours });
        scene.add({ layer: 1, look: app.circle({ radius: 100, fill: '#0002' }) });
        game.input.on('click', ({ target }) => target || say('click ground'));
        game.input.on('keydown', (code) => say(`keydown ${code}`));
        game.input.on('keyup', (code) => say(`keyup ${code}`));
        game.step();
      },
      [options, prefix] as const,
    );
  }

  async function clickedAt(x: number, y: number) {
    await page().mouse.click(x, y);
    return (await step()).at(-1);
  }

  it('gives a click to the top interactive node, through decoration, and only in the next frame', async () => {
    await addGame();
    await page().mouse.click(210, 130);
    expect(await page().evaluate(() => app.log)).toEqual([]);
    expect(await step()).toEqual(['mouse down near', 'up near', 'click near']);
    expect([await clickedAt(210, 95), await clickedAt(250, 130)]).toEqual(['click far', 'click ground']);
  });

  it('makes one click of a tap', async () => {
    await addGame();
    await page().touchscreen.tap(210, 130);
    expect(await step()).toEqual(['touch down near', 'up near', 'click near']);
  });

  it('lets a click through clear pixels if the node asks for that', async () => {
    await addGame();
    expect(await clickedAt(199, 130)).toBe('click near');
    await page().evaluate(() => app.stages[0].scene.find('near').set({ hitTest: 'pixel' }));
    expect([await clickedAt(199, 130), await clickedAt(200, 130)]).toEqual(['click far', 'click near']);
    await page().evaluate(() => {
      app.stages[0].scene.find('near').look = app.sprite(app.image(40, 60, ['', '#00f']), { flipX: true });
    });
    expect([await clickedAt(199, 130), await clickedAt(200, 130)]).toEqual(['click near', 'click far']);
  });

  it('follows a drag off the canvas, and makes no click of it', async () => {
    await addGame();
    const { mouse } = page();
    await mouse.move(210, 130);
    await mouse.down();
    await mouse.move(600, 400);
    await mouse.up();
    expect(await step()).toEqual(['mouse down near', 'drag near 390,270', 'up near']);
  });

  it('tells two fingers apart, and releases them when the browser takes them', async () => {
    await addGame();
    const session = await page().context().newCDPSession(page());
    const far = { id: 1, x: 210, y: 95 };
    const near = { id: 2, x: 210, y: 150 };
    await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [far] });
    await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [far, near] });
    await session.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [far, { ...near, x: 260 }] });
    await session.send('Input.dispatchTouchEvent', { type: 'touchCancel', touchPoints: [] });
    const log = await step();
    expect(log.slice(0, 3)).toEqual(['touch down far', 'touch down near', 'drag near 50,0']);
    expect(log.slice(3).sort()).toEqual(['cancel far', 'cancel near']);
  });

  it('holds neither a key nor a button after it loses focus', async () => {
    await addGame();
    const { mouse, keyboard } = page();
    const held = () =>
      page().evaluate(() => [app.stages[0].game.input.isDown('KeyW'), app.stages[0].game.input.pointers.length]);
    await mouse.move(210, 130);
    await mouse.down();
    await keyboard.down('KeyW');
    await keyboard.down('KeyW');
    expect([await step(), await held()]).toEqual([
      ['mouse down near', 'keydown KeyW'],
      [true, 1],
    ]);
    await page().evaluate(() => document.body.appendChild(document.createElement('input')).focus());
    expect([await step(), await held()]).toEqual([
      ['keyup KeyW', 'cancel near'],
      [false, 0],
    ]);
    await keyboard.up('KeyW');
    await mouse.up();
    expect(await step()).toEqual([]);
  });

  it('hears each button of a mouse go down and up, in any order', async () => {
    await page().evaluate(() => {
      const { input } = app.stage().game;
      for (const name of ['down', 'up', 'click'] as const)
        input.on(name, ({ button, isCancelled }) => app.log.push(`${isCancelled ? 'cancel' : name} ${button}`));
    });
    const { mouse } = page();
    await mouse.move(50, 50);
    await mouse.down();
    await mouse.down({ button: 'right' });
    await mouse.up({ button: 'right' });
    await mouse.down({ button: 'middle' });
    await mouse.up();
    await mouse.move(90, 50);
    await mouse.up({ button: 'middle' });
    expect((await step()).join()).toBe('down 0,down 2,up 2,click 2,down 1,up 0,click 0,up 1');
  });

  it("keeps keys from scrolling the page, but leaves the browser's shortcuts alone", async () => {
    const swallowed = await page().evaluate(() => {
      const { canvas } = app.stage();
      return ['', 'shiftKey', 'altKey', 'ctrlKey', 'metaKey'].map((modifier) =>
        ['ArrowLeft', 'PageDown'].some(
          (code) => !canvas.dispatchEvent(new KeyboardEvent('keydown', { code, [modifier]: true, cancelable: true })),
        ),
      );
    });
    expect(swallowed).toEqual([true, true, false, false, false]);
  });

  it('takes no action from keys or a pad while the player types, even inside the element that it hears', async () => {
    await page().evaluate(() => {
      const { input } = app.stage().game;
      const box = document.body.appendChild(document.createElement('div'));
      box.append(document.createElement('input'));
      input.attach(box);
      box.focus();
      const pad = { buttons: [{ value: 1 }], axes: [] };
      const actions = new app.Actions(input, { jump: ['GamepadA'] }, { gamepads: () => [pad] });
      for (const name of ['press', 'release'] as const) actions.on(name, (action) => app.log.push(`${name} ${action}`));
    });
    await page().keyboard.down('KeyW');
    expect(await step()).toEqual(['press up', 'press jump']);
    await page().click('input');
    await page().keyboard.up('KeyW');
    await page().keyboard.type('a d');
    expect([await step(), await page().inputValue('input')]).toEqual([['release up', 'release jump'], 'a d']);
  });

  it.each([
    ['zoom: 1.5', ''],
    ['zoom: 0.8; border: 10px solid; padding: 20px', 'zoom: 2'],
    ['scale: 1.4 0.7; object-fit: contain', 'zoom: 1.2'],
    ['zoom: 1.25; width: 300px; object-fit: cover', 'transform: translate(60px, 90px) rotate(10deg) scale(-0.9, 0.9)'],
  ])('finds the point under the pointer with "%s" inside "%s"', async (css, outer) => {
    await page().evaluate(
      ([css, outer]) => {
        const { canvas, game, scene } = app.stage({ css });
        const box = document.body.appendChild(document.createElement('div'));
        box.style.cssText = `width: fit-content; ${outer}`;
        box.append(canvas);
        game.step();
        game.input.on('click', ({ screen }) =>
          app.log.push([screen.x - scene.camera.width / 2, screen.y - scene.camera.height / 2]),
        );
      },
      [css, outer],
    );
    // Each of these maps the canvas's middle to the middle of the box round it.
    const { x, y, width, height } = await page().$eval('canvas', (canvas) => canvas.getBoundingClientRect().toJSON());
    await page().mouse.click(x + width / 2, y + height / 2);
    const [offset] = (await step()) as number[][];
    expect(Math.hypot(...offset)).toBeLessThan(1.5);
  });

  it('keeps two games on one page apart', async () => {
    await addGame({}, 'a: ');
    await addGame({ background: '#0f0' }, 'b: ');
    await page().mouse.click(10, 310);
    await page().keyboard.press('Space');
    expect(await step()).toEqual(['b: click ground', 'b: keydown Space', 'b: keyup Space']);
    expect(await page().evaluate(() => app.stages.map(({ colourAt }) => colourAt(5, 5)))).toEqual(['#fff', '#0f0']);
    await page().evaluate(() => app.stages.pop().game.dispose());
    expect(await clickedAt(210, 130)).toBe('a: click near');
  });

  it.each([
    { name: 'as it is', css: '', origin: [200, 150], zoom: 1, pan: [0, 0], scale: 1 },
    { name: 'panned and zoomed', css: '', origin: [163, 171], zoom: 2.5, pan: [37, -21], scale: 1 },
    { name: 'sized by CSS', css: 'width: 600px; height: 200px', origin: [300, 100], zoom: 2, pan: [0, 0], scale: 1 },
    {
      name: 'scaled by CSS, inside a border and padding',
      css: 'margin: 10px; border: 4px solid; padding: 6px; transform: scale(1.5); transform-origin: 0 0',
      origin: [10 + 1.5 * (10 + 180), 10 + 1.5 * (10 + 140)],
      zoom: 2,
      pan: [20, 10],
      scale: 1.5,
    },
  ])('picks the right tile on a canvas $name', async ({ css, origin, zoom, pan, scale }) => {
    await page().evaluate(
      ({ css, zoom, pan }) => {
        const { game, scene } = app.stage({ css });
        scene.camera.zoom = zoom;
        scene.camera.pan(pan[0], pan[1]);
        game.input.on('click', ({ tile }) => app.log.push(`${Math.floor(tile.x)},${Math.floor(tile.y)}`));
      },
      { css, zoom, pan },
    );
    for (const [x, y] of [
      [0, 16],
      [32, 32],
      [-32, 32],
      [0, -1],
      [30, 2],
    ]) {
      await page().mouse.click(origin[0] + x * zoom * scale, origin[1] + y * zoom * scale);
    }
    expect(await step()).toEqual(['0,0', '1,0', '0,1', '-1,-1', '0,-1']);
  });
});
