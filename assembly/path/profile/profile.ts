// A profile: all that is derived from a map for one kind of unit. It follows each edit locally.
//
//   moves, closed exits    1 byte a tile each     graph.ts, moves.ts
//   bitboards              17 bits                graph.ts, jump-points.ts
//   components             2 bytes                regions.ts, components.ts
//   landmarks              37 bytes, prepared     landmarks.ts
//   block tables           up to 80 bytes, prepared and weighted     block-tables.ts

import { create, free } from '../../common/heap';
import { Slice } from '../../common/slice';
import { Bitboard } from '../map/bitboard';
import { Rect, Rects } from '../map/rect';
import { Diagonals, TileMap } from '../map/tile-map';
import { BlockTables } from './block-tables';
import { Components } from './components';
import { Graph } from './graph';
import { JumpPoints } from './jump-points';
import { Landmarks } from './landmarks';
import { markIrregular, placesAffected, updateMoves } from './moves';

@unmanaged
export class Profile extends Graph {
  jumpPoints: JumpPoints;
  components: Components;
  tables: BlockTables;
  /**
   * There are some once the grid is prepared. They belong to its default profile, and hold for the others too, whose
   * steps are a part of that one's.
   */
  landmarks: Landmarks | null;
  /** How many places edits have touched since a query last used it. */
  upkeep: i64;
  isBuilt: bool;

  static create(map: TileMap, size: i32, hasWidth: bool): Profile {
    const profile = create<Profile>();
    profile.copyLayout(map);
    profile.map = map;
    profile.size = size;
    profile.hasWidth = hasWidth;
    profile.diagonals = hasWidth && map.cutsCorners ? Diagonals.NO_CUTTING : map.diagonals;
    profile.costs = map.costs;
    profile.links = map.links;
    return profile;
  }

  /** If memory runs out, `destroy` frees what was taken. */
  build(): void {
    this.closedExits = this.size === 1 ? this.map.closedExits : Slice.zeroed<u8>(this.tileCount + 1);
    this.moves = Slice.zeroed<u8>(this.tileCount);
    this.walls = Bitboard.create(this.scanBits, true);
    this.irregular = Bitboard.create(this.tileCount, false);
    this.jumpPoints = create<JumpPoints>();
    this.jumpPoints.allocate(this);
    this.components = create<Components>();
    this.components.allocate(this);
    this.tables = create<BlockTables>();
    this.tables.allocate(this);
    this.update(this.bounds, false);
    this.components.refresh(this);
    this.jumpPoints.refresh(this);
    this.isBuilt = true;
  }

  destroy(): void {
    if (changetype<usize>(this.tables)) this.tables.destroy();
    if (changetype<usize>(this.components)) this.components.destroy();
    if (changetype<usize>(this.jumpPoints)) this.jumpPoints.destroy();
    free(this.irregular);
    free(this.walls);
    free(this.moves);
    if (this.size > 1) free(this.closedExits);
    free(this);
  }

  /** Catches up with an edit. What is slow to mend is only marked, so this needs no memory. */
  update(edited: Rect, isOfLink: bool): void {
    const places = placesAffected(this, edited);
    if (Rects.isEmpty(places)) return;
    const haveMovesChanged = updateMoves(this, places);
    if (haveMovesChanged) this.components.regions.invalidate(this, this.clip(Rects.grow(places, 1)));
    if (isOfLink) this.components.regions.hasChanged = true;
    if (markIrregular(this, places) || haveMovesChanged || isOfLink) this.jumpPoints.invalidate(this, places);
    this.tables.invalidate(this, places);
    this.upkeep += Rects.width(places) * Rects.height(places);
  }
}
