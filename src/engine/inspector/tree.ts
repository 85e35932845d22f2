import type { SceneNode } from '../scene/types.ts';

/** A line of the scene tree. */
export interface TreeRow {
  /** `'page'` is a line that leads to more of the children of `node`. */
  readonly kind: 'node' | 'page';
  /** The node that it shows, or whose children it pages. */
  readonly node: SceneNode;
  /** How far it is indented. A root has 0. */
  readonly depth: number;
  /** It holds the node's name as it is: show it as text, never as HTML. */
  readonly text: string;
  /** Opens or closes the node, or turns the page. */
  activate(): void;
}

const PAGE_SIZE = 50;

function describe(node: SceneNode, childCount: number, isOpen: boolean): string {
  const marker = childCount === 0 ? '·' : isOpen ? '▾' : '▸';
  const place = node.parent && `(${node.x.toFixed(1)}, ${node.y.toFixed(1)})`;
  const parts = [node.tag && `#${node.tag}`, place, childCount > 0 && `[${childCount}]`, !node.visible && 'hidden'];
  return [marker, node.name || 'node', ...parts].filter(Boolean).join(' ');
}

/** Lists only what is open, and a page of children at a time, so the number of lines does not grow with the scene. */
export class TreeView {
  /** The first child that each open node shows. */
  readonly #pages = new WeakMap<SceneNode, number>();

  rowsOf(node: SceneNode, depth: number): TreeRow[] {
    const pages = this.#pages;
    const { children } = node;
    const page = pages.get(node);
    const text = describe(node, children.length, page !== undefined);
    const rows: TreeRow[] = [
      { kind: 'node', node, depth, text, activate: () => pages.delete(node) || pages.set(node, 0) },
    ];
    if (page === undefined) return rows;

    const start = page < children.length ? page : 0;
    const rest = children.length - start - PAGE_SIZE;
    const link = (label: string, to: number): void => {
      rows.push({ kind: 'page', node, depth: depth + 1, text: label, activate: () => pages.set(node, to) });
    };
    if (start > 0) link(`↑ ${start} before`, start - PAGE_SIZE);
    for (const child of children.slice(start, start + PAGE_SIZE)) rows.push(...this.rowsOf(child, depth + 1));
    if (rest > 0) link(`↓ ${rest} more`, start + PAGE_SIZE);
    if (rest > PAGE_SIZE) link('↓ the last', PAGE_SIZE * Math.floor((children.length - 1) / PAGE_SIZE));
    return rows;
  }
}
