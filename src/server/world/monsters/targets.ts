// Whom a chaser goes after.

import { Quadtree } from '../../../../bindings/index.ts';
import { distanceBetween } from '../../../movement/order.ts';
import type { EntityCore } from '../entity-core.ts';
import type { Settings } from '../settings.ts';
import type { Space } from '../space.ts';
import type { Chase } from './behaviours.ts';

/** Whether two can meet at all. */
export function canMeet<State>(target: EntityCore<State>, { instance }: EntityCore<State>): boolean {
  return !target.isRemoved && target.instance === instance;
}

export class Targets<State> {
  readonly #space: Space<State>;
  readonly #settings: Settings<State>;
  readonly #viewers: ReadonlyMap<number, unknown>;
  /** Most chasers want only players. In the space's own tree, each would have to pass over all the monsters round it. */
  readonly #players = new Quadtree();
  #playersTick = -1;

  /** The keys of `viewers` are the ids of the players' entities. */
  constructor(space: Space<State>, settings: Settings<State>, viewers: ReadonlyMap<number, unknown>) {
    this.#space = space;
    this.#settings = settings;
    this.#viewers = viewers;
  }

  /** Whether a chaser holds on to its target. One that the game named, with no range to look in, need only be near. */
  keeps(
    chaser: EntityCore<State>,
    { range, giveUpRange }: Chase<EntityCore<State>>,
    target: EntityCore<State>,
  ): boolean {
    return distanceBetween(chaser, target) <= giveUpRange && (range === undefined || this.#mayChase(chaser, target));
  }

  find(chaser: EntityCore<State>, { range, among }: Chase<EntityCore<State>>): EntityCore<State> | undefined {
    const { cores } = this.#space;
    const filter = (id: number): boolean => {
      const other = cores.get(id);
      if (!other || other === chaser || (among === 'npcs' && other.isPlayer)) return false;
      return canMeet(other, chaser) && this.#mayChase(chaser, other);
    };
    const tree = among === 'players' ? this.#playersNow() : this.#space.tree;
    return cores.get(tree.nearest(chaser.x, chaser.y, { maxDistance: range, filter })[0]);
  }

  dispose(): void {
    this.#players.dispose();
  }

  #mayChase(chaser: EntityCore<State>, target: EntityCore<State>): boolean {
    const { visible, team } = target.sight ?? {};
    if (visible === false || (team && team === chaser.sight?.team)) return false;
    const { allowChase } = this.#settings;
    return !allowChase || allowChase(chaser.entity, target.entity) === true;
  }

  #playersNow(): Quadtree {
    const { walkers, cores } = this.#space;
    const tree = this.#players;
    if (this.#playersTick === walkers.tick) return tree;
    this.#playersTick = walkers.tick;
    for (const id of this.#viewers.keys()) {
      const { x, y } = cores.get(id) as EntityCore<State>;
      tree.set(id, x, y);
    }
    if (tree.size > this.#viewers.size) for (const id of [...tree.keys()]) if (!this.#viewers.has(id)) tree.delete(id);
    return tree;
  }
}
