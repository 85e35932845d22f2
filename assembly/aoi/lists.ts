// `List` inlines these methods, which suits code that runs per lane or per watcher. Elsewhere this kernel calls these,
// and so holds their code once instead of at each of its many lists.

import { List } from '../common/list';
import { Slice } from '../common/slice';

export function reserve<T>(list: List<T>, extra: i32): void {
  list.reserve(extra);
}

export function reset<T>(list: List<T>, capacity: i32): Slice<T> {
  return list.reset(capacity);
}
