// `remove` is the older name of `delete`.

import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { AoiGrid, Crowd, KeyedAoiGrid } from 'wayfield';
import { AoiViews } from 'wayfield/server/colyseus';

const unit = { x: 0, y: 0 };

describe.each([
  { Class: AoiGrid, key: 1, rest: [0, 0] },
  { Class: KeyedAoiGrid, key: 'wolf', rest: [0, 0] },
  { Class: Crowd, key: 1, rest: [0, 0] },
  { Class: AoiViews, key: unit, rest: [] },
])('$Class.name', ({ Class, key, rest }) => {
  function withOneItem() {
    const collection = Reflect.construct(Class, [{ range: 5 }]);
    onTestFinished(() => collection.dispose());
    collection.add(key, ...rest);
    return collection;
  }

  it.each(['delete', 'remove'])('takes an item out by %s, and names that method in errors', (name) => {
    const collection = withOneItem();
    expect([collection[name](key), collection.has(key), collection.size]).toEqual([true, false, 0]);
    expect(collection[name](key)).toBe(false);
    collection.dispose();
    expect(() => collection[name](key)).toThrow(`${Class.name}.${name}: the object has been disposed`);
  });

  it.each(['delete', 'remove'])('calls an override of remove once for %s', (name) => {
    const collection = withOneItem();
    const remove = vi.spyOn(collection, 'remove');
    expect([collection[name](key), collection.size]).toEqual([true, 0]);
    expect(remove.mock.calls).toEqual([[key]]);
  });
});
