// A set of goal tiles that outlives its searches, so that each can test a tile without having read the goals.

import { free } from '../../common/heap';
import { Bitboard } from '../map/bitboard';
import { EditLog } from '../map/edit-log';
import { Layout } from '../map/layout';
import { Rect, Rects } from '../map/rect';
import { Vectors } from '../map/vectors';
import { Points } from './points';

@unmanaged
export class GoalSet {
  protected layout: Layout;
  tiles: Bitboard;
  /** A bit for each word of `tiles` that is not 0, so that listing a few goals does not read the whole map. */
  private filledWords: Bitboard;
  /** The tiles that were added or deleted. */
  edits: EditLog;
  size: i32;

  /** If memory runs out, `destroy` frees what was taken. */
  allocate(layout: Layout): void {
    this.layout = layout;
    this.tiles = Bitboard.create(layout.tileCount, false);
    this.filledWords = Bitboard.create(layout.tileCount >> 6, false);
    this.edits = EditLog.create(layout.tileCount);
  }

  destroy(): void {
    free(this.edits);
    free(this.filledWords);
    free(this.tiles);
    free(this);
  }

  has(x: i32, y: i32): bool {
    return this.layout.contains(x, y) && this.tiles.has(this.layout.tileAt(x, y));
  }

  /** Returns whether anything changed. Only a tile on the map can become a goal. */
  change(x: i32, y: i32, isGoal: bool): bool {
    if (this.has(x, y) === isGoal) return false;
    const tile = this.layout.tileAt(x, y);
    this.tiles.flip(tile);
    this.filledWords.setRange(tile >> 6, 1, this.tiles.words[tile >> 6] !== 0);
    this.size += isGoal ? 1 : -1;
    this.edits.add(Rects.ofTile(x, y));
    return true;
  }

  /** Lists the centres of all the goals, sorted. */
  list(points: Points): void {
    const layout = this.layout;
    const lastWord = layout.tileCount >> 6;
    const filled = this.filledWords;
    points.length = 0;
    for (let word = 0; word <= lastWord; word += filled.distanceToNext(filled, word, lastWord - word + 1)) {
      for (let rest = this.tiles.words[word]; rest; rest &= rest - 1) {
        const tile = (word << 6) + i32(ctz(rest));
        points.add(Vectors.centreOf(layout.xOf(tile), layout.yOf(tile)));
      }
    }
  }

  /** The same for those in a rectangle on the map. */
  listWithin(rect: Rect, points: Points): void {
    points.length = 0;
    for (let y = Rects.top(rect); y <= Rects.bottom(rect); y++) {
      const width = Rects.width(rect);
      const before = this.layout.tileAt(Rects.left(rect) - 1, y);
      for (let along = 0; ; ) {
        along += this.tiles.distanceToNext(this.tiles, before + along, width - along + 1);
        if (along > width) break;
        points.add(Vectors.centreOf(Rects.left(rect) + along - 1, y));
      }
    }
  }
}
