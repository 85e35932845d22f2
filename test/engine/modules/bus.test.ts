import { describe, expect, it, onTestFinished } from 'vitest';
import { MessageBus, Owner } from 'wayfield/engine';

const never = () => new Promise<never>(() => {});

function setUp() {
  const bus = new MessageBus();
  const errors: unknown[] = [];
  const log: unknown[] = [];
  bus.on('error', (error) => errors.push((error as Error).message));
  onTestFinished(() => expect(errors).toEqual([]));
  return { bus, errors, log, hud: bus.module('hud'), shop: bus.module('shop') };
}

describe('messages', () => {
  it('reach only the listeners of their type in their module, unless broadcast', () => {
    const { hud, shop, log } = setUp();
    hud.on('open', ({ head }) => log.push(['hud', head.to]));
    shop.on('open', (message) => log.push(message));
    shop.on('close', () => log.push('close'));
    hud.send('shop', 'open', 3);
    expect(log.splice(0)).toEqual([{ head: { type: 'open', from: 'hud', to: 'shop' }, body: 3 }]);
    shop.answer('open', () => log.push('an answerer takes no broadcast'));
    hud.broadcast('open');
    expect(log).toEqual([['hud', undefined], { head: { type: 'open', from: 'hud' } }]);
  });

  it('sent by a handler wait until all have had those sent before', () => {
    const { hud, shop, log } = setUp();
    hud.on('n', ({ body }) => {
      if (body === 1) for (const next of [2, 3]) hud.broadcast('n', next);
      if (body === 2) hud.broadcast('n', 4);
      log.push(`hud${body}`);
    });
    shop.on('n', ({ body }) => log.push(`shop${body}`));
    hud.broadcast('n', 1);
    expect(log.join(' ')).toBe('hud1 shop1 hud2 shop2 hud3 shop3 hud4 shop4');
  });

  it('skip a listener that was removed or added on their way', () => {
    const { hud, shop, log } = setUp();
    hud.on('n', () => {
      remove();
      shop.on('n', ({ body }) => log.push(`added${body}`));
    });
    const remove = shop.on('n', () => log.push('removed'));
    hud.broadcast('n', 1);
    hud.broadcast('n', 2);
    expect(log).toEqual(['added2']);
  });

  it('go on past a handler that throws or rejects', async () => {
    const { hud, shop, log, errors } = setUp();
    shop.on('n', () => Promise.reject(new Error('later')));
    shop.on('n', () => {
      shop.send('hud', 'm');
      throw new Error('now');
    });
    shop.answer('n', () => 'answered');
    hud.on('m', () => log.push('m'));
    expect(await hud.request('shop', 'n')).toBe('answered');
    expect([log, errors.splice(0)]).toEqual([['m'], ['now', 'later']]);
  });

  it('in an endless loop end with an error, and the bus still works', async () => {
    const { hud, shop, errors } = setUp();
    hud.on('ping', () => hud.send('hud', 'ping'));
    hud.send('hud', 'ping');
    expect(errors.splice(0)).toEqual(['Module.send: one message led to 100000 more; is "ping" in a loop?']);
    shop.answer('n', () => 1);
    expect(await hud.request('shop', 'n')).toBe(1);
  });
});

describe('requests', () => {
  it('each get their own reply, and then hold nothing', async () => {
    const { hud, shop } = setUp();
    const waiting: (() => void)[] = [];
    shop.answerRest(({ head }) => head.type);
    shop.answer('echo', ({ body }) => new Promise((resolve) => waiting.unshift(() => resolve(body))));
    const replies = [hud.request('shop', 'echo', 1), hud.request('shop', 'echo', 2), hud.request('shop', 'other')];
    for (const reply of waiting) reply();
    expect(await Promise.all(replies)).toEqual([1, 2, 'other']);
    expect(hud.holdingCount).toBe(0);
  });

  it('say why there is no reply', async () => {
    const { hud, shop } = setUp();
    const cause = new Error('sold out');
    shop.on('look', () => 'a listener does not answer');
    shop.answer('buy', () => Promise.reject(cause));
    shop.answer('haggle', never);
    await expect(hud.request('bank', 'buy')).rejects.toThrow(
      'Module.request: "buy" from "hud" to "bank": there is no such module',
    );
    await expect(hud.request('shop', 'look')).rejects.toThrow('nobody answers it');
    await expect(hud.request('shop', 'buy')).rejects.toMatchObject({
      message: expect.stringMatching(/: sold out$/),
      cause,
    });
    const haggling = hud.request('shop', 'haggle');
    shop.pause();
    await expect(hud.request('shop', 'buy')).rejects.toThrow('its answerer is paused');
    shop.dispose();
    await expect(haggling).rejects.toThrow('its answerer went before it replied');
    expect(hud.holdingCount).toBe(0);
  });

  it('get the reply of a dialog that closes as it answers', async () => {
    const { hud, shop } = setUp();
    const dialog = shop.submodule();
    let click: (choice: string) => void;
    dialog.answer('confirm', async () => await new Promise((resolve) => (click = resolve)));
    const reply = hud.request('shop', 'confirm');
    click('yes');
    dialog.dispose();
    expect(await reply).toBe('yes');
  });

  it.each(['module', 'owner', 'signal'] as const)('end with their %s, and tell the answerer', async (how) => {
    const { hud, shop } = setUp();
    const [owner, controller] = [new Owner(), new AbortController()];
    let signal: AbortSignal;
    shop.answer('buy', ({ request }) => {
      signal = request.signal;
      return never();
    });
    const reply = hud.request('shop', 'buy', 1, { owner, signal: controller.signal });
    expect(signal.aborted).toBe(false);
    ({ module: () => hud.dispose(), owner: () => owner.drop(), signal: () => controller.abort() })[how]();
    await expect(reply).rejects.toMatchObject({ name: 'AbortError' });
    expect([signal.aborted, hud.holdingCount, owner.holdingCount]).toEqual([true, 0, 0]);
  });

  it('are not delivered once cancelled', async () => {
    const { hud, shop, log } = setUp();
    shop.on('buy', () => log.push('bought'));
    await expect(hud.request('shop', 'buy', 1, { signal: AbortSignal.abort('no') })).rejects.toBe('no');
    expect(log).toEqual([]);
  });

  it('that a handler awaits when its module goes are no error', async () => {
    const { hud, shop, log } = setUp();
    shop.answer('buy', never);
    hud.on('click', async () => log.push(await hud.request('shop', 'buy')));
    shop.send('hud', 'click');
    hud.dispose();
    await new Promise((resolve) => setImmediate(resolve));
    expect(log).toEqual([]);
  });
});

describe('modules', () => {
  it('let sub-modules hear their messages and send in their name', () => {
    const { hud, shop, log } = setUp();
    const panel = shop.submodule();
    const row = panel.submodule();
    row.on('open', () => row.send('hud', 'opened'));
    hud.on('opened', ({ head }) => log.push(head.from));
    hud.send('shop', 'open');
    panel.dispose();
    hud.send('shop', 'open');
    expect([log, row.isDisposed, shop.holdingCount]).toEqual([['shop'], true, 0]);
  });

  it('miss messages while they, their module or the owner of the listener are paused', () => {
    const { bus, hud, log } = setUp();
    const [scene, node] = [new Owner(), new Owner()];
    const panel = bus.module('map', { owner: scene }).submodule();
    panel.on('n', ({ body }) => log.push(body), { owner: node });
    for (const owner of [scene, panel, node]) {
      owner.pause();
      hud.send('map', 'n', 'missed');
      owner.resume();
      hud.send('map', 'n', 'heard');
    }
    expect(log).toEqual(['heard', 'heard', 'heard']);
  });

  it('stay paused for as long as any reason lasts', () => {
    const { shop } = setUp();
    const scene = new Owner();
    const panel = shop.submodule({ owner: scene });
    scene.pause();
    shop.pause();
    scene.resume();
    expect(panel.isPaused).toBe(true);
    shop.resume();
    expect(panel.isPaused).toBe(false);
    panel.pause();
    shop.pause();
    shop.resume();
    expect(panel.isPaused).toBe(true);
  });

  it('go with their owner, and free their name', () => {
    const { bus, hud, log } = setUp();
    const [scene, node] = [new Owner(), new Owner()];
    const old = bus.module('map', { owner: scene });
    old.on('n', () => log.push('old'), { owner: node });
    scene.drop();
    expect([bus.has('map'), node.holdingCount]).toEqual([false, 0]);
    bus.module('map').on('n', () => log.push('new'));
    old.dispose();
    hud.send('map', 'n');
    expect(log).toEqual(['new']);
    expect(() => old.send('hud', 'n')).toThrow('Module.send: the module "map" has been destroyed');
    expect(() => old.on('n', never)).toThrow('has been destroyed');
  });

  it('reject bad input by name', () => {
    const { bus, hud, shop } = setUp();
    shop.answer('buy', never);
    expect(() => bus.module('hud')).toThrow('MessageBus.module: name must be one that no module has, got "hud"');
    expect(() => hud.send('shpo', 'n')).toThrow(`Module.send: to must be one of 'hud', 'shop', got "shpo"`);
    expect(() => hud.broadcast(1 as never)).toThrow('Module.broadcast: type must be a string, got 1');
    expect(() => hud.request(undefined, 'n')).toThrow('Module.request: to must be a string');
    expect(() => hud.on('n', null)).toThrow('Module.on: handler must be a function, got null');
    expect(() => hud.on('n', never, { owner: {} as never })).toThrow('Module.on: owner must be');
    expect(() => shop.submodule().answer('buy', never)).toThrow('one that "shop" does not answer yet, got "buy"');
  });
});
