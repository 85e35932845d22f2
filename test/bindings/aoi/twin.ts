import type { AoiEntityOptions, AoiOptions } from 'wayfield';

const { fround } = Math;

interface Entity extends AoiEntityOptions {
  id: number;
  x: number;
  y: number;
}

export type Pair = [watcher: number, target: number];

/** Area of interest by looking at every pair in every tick. An entity's identity is its object. */
export class Twin {
  readonly entities = new Map<number, Entity>();
  /** The targets that moved in the last tick and stayed in view. */
  updates: Pair[] = [];
  private views = new Map<Entity, Entity[]>();
  /** What each entity saw by its own range. */
  private ranged = new Map<Entity, Entity[]>();
  private reveals = new Map<Entity, Set<Entity>>();
  private positions = new Map<Entity, [number, number]>();

  constructor(private readonly options: AoiOptions) {}

  add(id: number, x: number, y: number, options: AoiEntityOptions = {}): void {
    this.entities.set(id, { id, x: fround(x), y: fround(y), ...options });
  }

  configure(id: number, options: AoiEntityOptions): void {
    Object.assign(this.get(id), options);
  }

  move(id: number, x: number, y: number): void {
    Object.assign(this.get(id), { x: fround(x), y: fround(y) });
  }

  delete(id: number): boolean {
    return this.entities.delete(id);
  }

  reveal(watcher: number, target: number): void {
    const targets = this.reveals.get(this.get(watcher)) ?? new Set();
    this.reveals.set(this.get(watcher), targets.add(this.get(target)));
  }

  unreveal(watcher: number, target: number): void {
    this.reveals.get(this.get(watcher))?.delete(this.get(target));
  }

  get(id: number): Entity {
    const entity = this.entities.get(id);
    if (!entity) throw new Error(`the twin has no entity ${id}`);
    return entity;
  }

  tick(): { entered: Pair[]; left: Pair[] } {
    const everyone = [...this.entities.values()];
    this.ranged = new Map(everyone.map((watcher) => [watcher, this.look(watcher, everyone)]));
    const views = new Map(everyone.map((watcher) => [watcher, this.combine(watcher, everyone)]));
    const entered: Pair[] = [];
    const left: Pair[] = [];
    this.updates = [];
    for (const [watcher, view] of views) {
      const before = this.views.get(watcher) ?? [];
      for (const target of before) if (!view.includes(target)) left.push([watcher.id, target.id]);
      for (const target of view) {
        const [x, y] = this.positions.get(target) ?? [];
        if (!before.includes(target)) entered.push([watcher.id, target.id]);
        else if (x !== target.x || y !== target.y) this.updates.push([watcher.id, target.id]);
      }
    }
    this.views = views;
    this.positions = new Map(everyone.map((entity) => [entity, [entity.x, entity.y]]));
    return { entered, left };
  }

  /** Who saw whom as of the last tick. */
  sightings(): Pair[] {
    return [...this.views].flatMap(([watcher, view]) => view.map((target): Pair => [watcher.id, target.id]));
  }

  private combine(watcher: Entity, everyone: Entity[]): Entity[] {
    if (watcher.watches === false) return [];
    const present = everyone.filter((other) => (other.instance ?? 0) === (watcher.instance ?? 0));
    const team = watcher.team ? present.filter((other) => other.team === watcher.team) : [watcher];
    const revealed = this.reveals.get(watcher) ?? [];
    const seen = new Set([...team, ...team.flatMap((member) => this.ranged.get(member)), ...revealed]);
    return present.filter((target) => target !== watcher && seen.has(target));
  }

  private isInSight(watcher: Entity, target: Entity): boolean {
    const { sight, tileSize = 1 } = this.options;
    const tileOf = ({ x, y }: Entity) => ({ x: clamp(x / tileSize), y: clamp(y / tileSize) });
    return !sight || sight.canSee(tileOf(watcher), tileOf(target));
  }

  private look(watcher: Entity, everyone: Entity[]): Entity[] {
    const { watches = true, sees = -1, instance = 0, range = this.options.range, maxVisible = Infinity } = watcher;
    if (!watches && !watcher.team) return [];
    const inner = square(range);
    const outer = square(watcher.leaveRange ?? this.leaveRangeFor(range));
    const before = this.ranged.get(watcher) ?? [];
    const admitted = everyone.filter(
      (target) =>
        target !== watcher &&
        !(watcher.team && watcher.team === target.team) &&
        target.visible !== false &&
        (target.instance ?? 0) === instance &&
        (sees & (target.layers ?? -1)) !== 0,
    );
    const nearest = admitted
      .filter((target) => !target.global)
      .map((target) => ({ target, seen: before.includes(target), distance: this.squaredDistance(watcher, target) }))
      .filter(({ target, seen, distance }) => distance <= seenWithin(seen ? outer : inner, target))
      .filter(({ target }) => this.isInSight(watcher, target))
      // The ranks are squared, and multiplied by leaveRange², to spare them from rounding.
      .map(({ target, seen, distance }) => ({
        target,
        rank: outer === 0 ? distance : distance * (seen ? inner : outer),
      }))
      .sort((a, b) => a.rank - b.rank || a.target.id - b.target.id)
      .slice(0, maxVisible);
    return [...admitted.filter((target) => target.global), ...nearest.map(({ target }) => target)];
  }

  private leaveRangeFor(range: number): number {
    const { range: gridRange, leaveRange = gridRange } = this.options;
    if (range === gridRange || gridRange === 0) return Math.max(range, leaveRange);
    return Math.max(range, Math.min((range * leaveRange) / gridRange, 4e15));
  }

  private squaredDistance(a: Entity, b: Entity): number {
    const xx = square(a.x - b.x);
    const yy = square(a.y - b.y);
    return this.options.shape === 'square' ? Math.max(xx, yy) : fround(xx + yy);
  }
}

function seenWithin(squaredRange: number, { radius = 0, visibleRange = Infinity }: Entity): number {
  return Math.min(square(fround(Math.sqrt(squaredRange)) + fround(radius)), square(visibleRange));
}

/** Far off the map is as good as any other place off it. */
function clamp(tile: number): number {
  return Math.max(-1, Math.min(tile, 1e6));
}

function square(value: number): number {
  return fround(fround(value) * fround(value));
}
