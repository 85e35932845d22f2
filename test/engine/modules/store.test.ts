import { expect, it } from 'vitest';
import { Owner, Store } from 'wayfield/engine';

it('tells the watchers of a key of each real change, until they are removed', () => {
  const first = { gold: 1, name: 'Ada' };
  const store = new Store(first);
  const log: number[][] = [];
  const remove = store.watch('gold', (...values) => log.push(values), { immediate: true });
  for (const gold of [2, 2, NaN, NaN]) store.set('gold', gold);
  store.set('name', 'Bo');
  remove();
  store.set('gold', 5);
  expect(log.join(' ')).toBe('1,1 2,1 NaN,2');
  expect([store.get('gold'), first.gold, JSON.stringify(store)]).toEqual([5, 1, '{"gold":5,"name":"Bo"}']);
});

it('shows no stale value to a watcher after one that sets', () => {
  const store = new Store({ volume: 0 });
  const log: number[][] = [];
  store.watch('volume', (volume) => store.set('volume', Math.min(volume, 1)));
  store.watch('volume', (...values) => log.push(values));
  store.set('volume', 7);
  expect(log).toEqual([[1, 0]]);
});

it('lets a paused watcher catch up, and drops it with its owner', () => {
  const store = new Store({ gold: 0 });
  const owner = new Owner();
  const log: number[][] = [];
  store.watch('gold', (...values) => log.push(values), { owner });
  owner.pause();
  store.set('gold', 1);
  store.set('gold', 2);
  expect(log).toEqual([]);
  owner.resume();
  owner.drop();
  store.set('gold', 3);
  expect(log).toEqual([[2, 0]]);
});

it('reports a watcher that throws or rejects, and calls the others', async () => {
  const store = new Store({ gold: 0 });
  const log: unknown[] = [];
  store.on('error', (error) => log.push(error));
  store.watch('gold', () => Promise.reject('later'));
  store.watch('gold', () => {
    throw 'now';
  });
  store.watch('gold', (gold) => log.push(gold));
  store.set('gold', 1);
  await Promise.resolve();
  expect(log).toEqual(['now', 1, 'later']);
});

it('rejects a key that it was not given', () => {
  const store = new Store<Record<string, number>>({ gold: 0 });
  expect(() => store.set('glod', 1)).toThrow(`Store.set: key must be one of 'gold', got "glod"`);
  expect(() => store.get('toString')).toThrow('Store.get: key');
  expect(() => store.watch('gold', null)).toThrow('Store.watch: watcher must be a function, got null');
});
