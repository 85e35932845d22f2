import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Assets, Owner } from 'wayfield/engine';
import { forAllAsync } from '../../support/property.ts';
import { settle } from './site.ts';

const step = fc.record({
  action: fc.constantFrom('load', 'load', 'drop', 'answer', 'answer', 'fail', 'tick'),
  owner: fc.nat(2),
  file: fc.nat(4),
  ticks: fc.nat(6),
});

it('settles every load, and frees each value once and not too soon, in any order of events', () =>
  forAllAsync(fc.array(step, { maxLength: 60, size: 'max' }), 200, async (steps) => {
    const live = new Set<object>();
    const requests: { resolve(value: unknown): void; reject(error: Error): void }[] = [];
    const faults: unknown[] = [];
    const assets = new Assets({ concurrency: 2, retries: 0 }).define('chain', {
      // Each file needs the one before it.
      async load({ url, enqueue, load }) {
        await enqueue(() => new Promise((resolve, reject) => requests.push({ resolve, reject })));
        const file = Number(url.at(-1));
        const value = { needs: file > 0 ? await load('chain' as never, `${file - 1}`) : undefined };
        live.add(value);
        return value;
      },
      free: (value) => live.delete(value) || faults.push('freed twice'),
    });
    let owners = [new Owner(), new Owner(), new Owner()];
    const delivered: [Owner, { needs?: object }][] = [];
    let unsettled = 0;

    for (const { action, owner: index, file, ticks } of steps) {
      const owner = owners[index];
      if (action === 'load') {
        unsettled++;
        assets
          .load('chain', `${file}`, { owner, priority: ticks })
          .then((value) => delivered.push([owner, value]), String)
          .finally(() => unsettled--);
      } else if (action === 'drop') {
        owner.dispose();
        owners = owners.map((each) => (each === owner ? new Owner() : each));
      } else if (action === 'answer') requests.shift()?.resolve(0);
      else if (action === 'fail') requests.pop()?.reject(new Error('no'));
      else await settle();
      for (let tick = 0; tick < ticks; tick++) await undefined;
      for (const [user, value] of delivered) {
        for (let part = value; part && !user.isDisposed; part = part.needs) expect(live.has(part)).toBe(true);
      }
    }
    for (await settle(); requests.length > 0; await settle()) requests.shift().resolve(0);
    expect([unsettled, assets.progress.ratio]).toEqual([0, 1]);
    for (const owner of owners) owner.drop();
    expect([faults, live.size, assets.size]).toEqual([[], 0, 0]);
  }));
