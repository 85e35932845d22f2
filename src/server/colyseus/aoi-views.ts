import type { KeyedGrid } from '../../../bindings/aoi/keyed-grid.ts';
import { keyedGridOf } from '../../../bindings/aoi/keyed-grid-of.ts';
import { type AoiEntityOptions, type AoiOptions, KeyedAoiGrid, type Point } from '../../../bindings/index.ts';
import { Resource } from '../../../bindings/runtime/handle.ts';
import {
  checkCoordinate,
  checkObject,
  checkOptionalFunction,
  checkOptions,
  describe,
  disposed,
  wrongType,
} from '../../../common/check.ts';
import { checkColyseus } from './core.ts';

/** The part of Colyseus's `StateView` that {@link AoiViews} uses. */
export interface EntityView<Entity> {
  /** Is called when the first of the view's entities comes to see this one. */
  add(entity: Entity): unknown;
  /** Is called when the last of them stops seeing it. */
  remove(entity: Entity): unknown;
}

/** The options of an `AoiGrid`, and how to find an entity. */
export interface AoiViewsOptions<Entity> extends AoiOptions {
  /** Where an entity is. By default, at its own `x` and `y`. */
  position?: (entity: Entity) => Point;
}

/** The options of an entity in an `AoiGrid`, and the view that it feeds. */
export interface AoiViewsEntityOptions<Entity> extends AoiEntityOptions {
  /** Gets this entity and all that it sees. Entities may share one. Without a view, `watches` defaults to false. */
  view?: EntityView<Entity>;
}

/** One stay of an entity, from `add` to `delete`. */
interface Member<Entity> {
  readonly entity: Entity;
  readonly view: EntityView<Entity> | undefined;
}

/**
 * Fills the `StateView`s of a Colyseus room by distance. Add each entity of a `view()` collection here too, and call
 * {@link update} from the room's `onBeforePatch`. Nothing but `update` touches a view. Needs Colyseus 0.16 or later.
 *
 * @example
 * ```js
 * import { AoiViews } from 'wayfield/server/colyseus';
 *
 * const views = new AoiViews({ range: 10 });
 * const view = new Set(); // in a room, pass `client.view`
 * const [player, wolf, bear] = [0, 5, 50].map((x) => ({ x, y: 0 }));
 * views.add(player, { view: { add: (unit) => view.add(unit), remove: (unit) => view.delete(unit) } });
 * views.add(wolf);
 * views.add(bear);
 * views.update(); // in a room, from `onBeforePatch`
 * console.log(view.has(wolf), view.has(bear)); // true false
 * ```
 */
export class AoiViews<Entity extends object> extends Resource {
  readonly #grid: KeyedGrid<Member<Entity>>;
  readonly #position: (entity: Entity) => Point;
  readonly #members = new Map<Entity, Member<Entity>>();
  /** The members with a view that came or went since the last update. */
  readonly #arrived = new Set<Member<Entity>>();
  readonly #departed = new Set<Member<Entity>>();
  /** For each view, how many of its members see each entity. */
  readonly #sightings = new WeakMap<EntityView<Entity>, Map<Entity, number>>();
  #isDisposed = false;

  /** It starts empty. */
  constructor(options: AoiViewsOptions<Entity>) {
    super();
    checkColyseus('new AoiViews', '0.16');
    checkOptions('new AoiViews', options);
    checkOptionalFunction('new AoiViews', 'position', options.position);
    this.#position = options.position ?? ((entity) => entity as Point);
    this.#grid = new (keyedGridOf(KeyedAoiGrid))('new AoiViews', options);
  }

  /** The number of entities. */
  get size(): number {
    return this.#live('AoiViews.size').size;
  }

  /** Whether the entity has been added and not removed. */
  has(entity: Entity): boolean {
    return this.#live('AoiViews.has').has(entity);
  }

  /** Throws if the entity is present. It must be in the room's state by the next update. */
  add(entity: Entity, options: AoiViewsEntityOptions<Entity> = {}): void {
    const method = 'AoiViews.add';
    checkObject(method, 'entity', entity);
    checkOptions(method, options);
    const { view, watches = view !== undefined } = options;
    if (view !== undefined && !(typeof view?.add === 'function' && typeof view.remove === 'function')) {
      throw wrongType(method, 'view', 'a StateView', view);
    }
    if (this.#live(method).has(entity))
      throw new RangeError(`${method}: entity ${describe(entity)} has already been added`);
    const { x, y } = this.#locate(method, entity);
    const member = { entity, view };
    this.#grid.add(method, member, x, y, { ...options, watches });
    this.#members.set(entity, member);
    if (view) this.#arrived.add(member);
  }

  /** Changes the options given, as `AoiGrid.configure` does. Throws if the entity is absent. */
  configure(entity: Entity, options: AoiEntityOptions): void {
    const member = this.#memberOf('AoiViews.configure', 'entity', entity);
    this.#grid.configure('AoiViews.configure', member, options);
  }

  /**
   * From the next update the watcher sees the target at any distance within their instance, whatever its `visible`,
   * layers and walls. It is not shared with a team, and ends when either is removed. Throws if either is absent.
   */
  reveal(watcher: Entity, target: Entity): void {
    const method = 'AoiViews.reveal';
    const pair = [this.#memberOf(method, 'watcher', watcher), this.#memberOf(method, 'target', target)] as const;
    this.#grid.reveal(method, ...pair, true);
  }

  /** Ends a `reveal`, if there is one. The watcher may still see the target by range. Throws if either is absent. */
  unreveal(watcher: Entity, target: Entity): void {
    const method = 'AoiViews.unreveal';
    const pair = [this.#memberOf(method, 'watcher', watcher), this.#memberOf(method, 'target', target)] as const;
    this.#grid.reveal(method, ...pair, false);
  }

  /** Returns false if the entity was absent. It leaves every view, and what only it saw leaves its own. */
  delete(entity: Entity): boolean {
    this.#live('AoiViews.delete');
    // A subclass may have overridden the older name.
    return this.remove(entity);
  }

  /**
   * The older name of {@link AoiViews.delete}.
   *
   * @deprecated Use {@link AoiViews.delete}.
   */
  remove(entity: Entity): boolean {
    const member = this.#live('AoiViews.remove').get(entity);
    if (!member) return false;
    this.#grid.delete('AoiViews.remove', member);
    this.#members.delete(entity);
    if (member.view && !this.#arrived.delete(member)) this.#departed.add(member);
    return true;
  }

  /** Reads every position and brings the views up to date. If a position is not finite, it throws and no view changes. */
  update(): void {
    const method = 'AoiViews.update';
    for (const member of this.#live(method).values()) {
      const { x, y } = this.#locate(method, member.entity);
      this.#grid.move(method, member, x, y);
    }
    // The grid tells a removed watcher nothing, and forgets its sight at the tick.
    const lost = [...this.#departed].map((watcher) => ({ watcher, targets: this.#grid.visibleTo(method, watcher) }));
    const gained: [watcher: Member<Entity>, target: Member<Entity>][] = [];
    this.#grid.tick(method, {
      leave: (watcher, target) => this.#hide(watcher, target),
      enter: (watcher, target) => gained.push([watcher, target]),
    });
    // All hiding comes first, so that an entity that was removed and added again is sent anew.
    for (const { watcher, targets } of lost) for (const target of [watcher, ...targets]) this.#hide(watcher, target);
    for (const member of this.#arrived) gained.push([member, member]);
    this.#departed.clear();
    this.#arrived.clear();
    for (const [watcher, target] of gained) this.#show(watcher, target);
  }

  /** Frees the grid, and leaves the views as they are. A second call does nothing, and any other use throws. */
  dispose(): void {
    this.#isDisposed = true;
    this.#grid.dispose();
    this.#members.clear();
    this.#arrived.clear();
    this.#departed.clear();
  }

  #live(method: string): Map<Entity, Member<Entity>> {
    if (this.#isDisposed) throw disposed(method);
    return this.#members;
  }

  #memberOf(method: string, name: string, entity: Entity): Member<Entity> {
    const member = this.#live(method).get(entity);
    if (!member) throw new RangeError(`${method}: ${name} ${describe(entity)} has not been added`);
    return member;
  }

  #locate(method: string, entity: Entity): Point {
    const position = this.#position(entity);
    checkObject(method, "an entity's position", position);
    checkCoordinate(method, "an entity's x", position.x);
    checkCoordinate(method, "an entity's y", position.y);
    return position;
  }

  #show({ view }: Member<Entity>, { entity }: Member<Entity>): void {
    if (view && this.#count(view, entity, +1) === 1) view.add(entity);
  }

  #hide({ view }: Member<Entity>, { entity }: Member<Entity>): void {
    if (view && this.#count(view, entity, -1) === 0) view.remove(entity);
  }

  #count(view: EntityView<Entity>, entity: Entity, change: number): number {
    const counts = this.#sightings.get(view) ?? new Map<Entity, number>();
    this.#sightings.set(view, counts);
    const count = (counts.get(entity) ?? 0) + change;
    if (count === 0) counts.delete(entity);
    else counts.set(entity, count);
    return count;
  }
}
