// A long list of goals, marked on a bitboard so that a search can treat it as a set. That is much quicker than sorting
// it. There is one board. A search that finds another's marks on it draws its own.

import { create, free } from '../../common/heap';
import { List } from '../../common/list';
import { Bitboard } from '../map/bitboard';
import { Layout } from '../map/layout';
import { Rects } from '../map/rect';
import { GoalSet } from './goal-set';
import { placeAt } from './metric';
import { Query } from './query';

/** Of a set it has only `tiles`, `size` and `listWithin`. */
@unmanaged
export class GoalMarks extends GoalSet {
  /** What has been drawn, so that only that has to be erased. */
  private marked: List<i32>;
  private capacity: i32;
  private owner: Query | null;

  static create(): GoalMarks {
    const marks = create<GoalMarks>();
    marks.marked = List.create<i32>();
    return marks;
  }

  draw(layout: Layout, query: Query): GoalSet {
    if (this.owner === query && query.areGoalsMarked) return this;
    this.owner = null;
    this.erase();
    this.fitTo(layout);
    const goals = query.goals;
    const marked = this.marked.reset(goals.length);
    const tiles = this.tiles;
    let count = 0;
    for (let index = 0; index < goals.length; index++) {
      const place = placeAt(f64x2.floor(goals[index]));
      const x = Rects.left(place);
      const y = Rects.top(place);
      if (!layout.contains(x, y)) continue;
      const tile = layout.tileAt(x, y);
      marked[count++] = tile;
      tiles.raise(tile);
    }
    this.size = this.marked.length = count;
    this.owner = query;
    query.areGoalsMarked = true;
    return this;
  }

  private erase(): void {
    const marked = this.marked;
    const words = this.tiles.words;
    for (let index = 0, count = marked.length; index < count; index++) words[marked[index] >> 6] = 0;
    marked.length = 0;
  }

  private fitTo(layout: Layout): void {
    this.layout = layout;
    if (layout.tileCount <= this.capacity) return;
    const tiles = Bitboard.create(layout.tileCount, false);
    free(this.tiles);
    this.tiles = tiles;
    this.capacity = layout.tileCount;
  }
}
