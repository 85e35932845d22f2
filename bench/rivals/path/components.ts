import type { TileMap } from './tile-map.ts';

const WALL = 0;

/**
 * Connected components, as a label per tile and a union-find over the labels. No diagonal step cuts a corner, so the
 * four straight neighbours decide. A dug tile joins components at once. A wall that splits one goes unnoticed until a
 * search fails, which keeps edits cheap.
 */
export class Components {
  private readonly labels: Int32Array;
  private readonly parents: number[] = [WALL];

  constructor(private readonly map: TileMap) {
    const { costs, stride } = map;
    const labels = new Int32Array(costs.length);
    this.labels = labels;
    for (let tile = stride; tile < costs.length; tile++) {
      if (costs[tile] === 0) continue;
      const west = labels[tile - 1];
      const north = labels[tile - stride];
      labels[tile] = west === north && west !== WALL ? west : this.union(west, north) || this.newLabel();
    }
  }

  /** False only if there is no way. */
  mayJoin(from: number, to: number): boolean {
    const root = this.find(this.labels[from]);
    return root !== WALL && root === this.find(this.labels[to]);
  }

  /** Follows a tile that has become a wall, or has stopped being one. */
  update(tile: number): void {
    const { labels, map } = this;
    let label = WALL;
    if (map.costs[tile] !== 0) {
      for (let direction = 0; direction < 8; direction += 2)
        label = this.union(label, labels[tile + map.offsets[direction]]);
      label ||= this.newLabel();
    }
    labels[tile] = label;
  }

  /** Gives a label of its own to everything that can be reached from an open tile. */
  separate(tile: number): void {
    const { labels } = this;
    const { offsets } = this.map;
    const label = this.newLabel();
    const stack = [tile];
    labels[tile] = label;
    for (let from = stack.pop(); from !== undefined; from = stack.pop()) {
      for (let direction = 0; direction < 8; direction += 2) {
        const next = from + offsets[direction];
        if (labels[next] === WALL || labels[next] === label) continue;
        labels[next] = label;
        stack.push(next);
      }
    }
  }

  /** A tile of the component with the most tiles, or a border tile if all are walls. */
  tileOfLargest(): number {
    const { labels } = this;
    const roots = Int32Array.from(this.parents, (label) => this.find(label));
    const sizes = new Int32Array(roots.length);
    let found = 0;
    for (let tile = 0, most = 0; tile < labels.length; tile++) {
      if (labels[tile] === WALL || ++sizes[roots[labels[tile]]] <= most) continue;
      most++;
      found = tile;
    }
    return found;
  }

  private newLabel(): number {
    return this.parents.push(this.parents.length) - 1;
  }

  private find(label: number): number {
    const { parents } = this;
    while (parents[label] !== label) {
      parents[label] = parents[parents[label]];
      label = parents[label];
    }
    return label;
  }

  /** Returns the joint label. A wall joins nothing. */
  private union(a: number, b: number): number {
    if (a === WALL || b === WALL) return a + b;
    const root = this.find(a);
    this.parents[this.find(b)] = root;
    return root;
  }
}
