// The inspector in the page. All that comes from the game goes in by `textContent`.

import { OVERLAY_NAMES, OVERLAYS, type OverlayName } from './overlays.ts';
import type { Timings } from './timings.ts';
import type { TreeRow } from './tree.ts';

/** What the panel needs of an inspector. */
interface PanelModel {
  timings(): Timings;
  tree(): TreeRow[];
  isShown(overlay: OverlayName): boolean;
  show(overlay: OverlayName, isShown: boolean): void;
}

const PANEL_STYLE =
  'box-sizing:border-box;width:290px;max-width:100%;padding:8px;border-radius:6px;background:#111827eb;color:#e5e7eb;' +
  'font:11px/1.5 ui-monospace,monospace;text-align:left;color-scheme:dark';
const FLOATING_STYLE = 'position:fixed;top:8px;right:8px;z-index:1000';
const ROW_STYLE =
  'all:unset;outline:revert;display:block;box-sizing:border-box;width:100%;cursor:pointer;white-space:nowrap;' +
  'overflow:hidden;text-overflow:ellipsis';

export class Panel {
  readonly element: HTMLElement;
  readonly #inspector: PanelModel;
  readonly #times: HTMLElement;
  readonly #tree: HTMLElement;
  readonly #switches: HTMLInputElement[];
  #rows: TreeRow[] = [];

  constructor(inspector: PanelModel, parent: HTMLElement) {
    const isFloating = parent === parent.ownerDocument.body;
    this.#inspector = inspector;
    this.element = append(parent, 'section', `${PANEL_STYLE};${isFloating ? FLOATING_STYLE : ''}`);
    this.element.ariaLabel = 'Inspector';
    this.#times = append(this.element, 'div', 'white-space:pre');
    const switches = append(this.element, 'div', 'display:flex;justify-content:space-between;margin:6px 0');
    this.#switches = OVERLAY_NAMES.map((name) => {
      const label = append(switches, 'label', `display:flex;align-items:center;color:${OVERLAYS[name].colour}`);
      const box = append(label, 'input', 'margin:0 4px 0 0');
      box.type = 'checkbox';
      box.onchange = () => inspector.show(name, box.checked);
      label.append(name);
      return box;
    });
    this.#tree = append(this.element, 'div', 'max-height:40vh;overflow-y:auto');
  }

  refresh(): void {
    const inspector = this.#inspector;
    const lines = Object.entries(inspector.timings()).map(
      ([stage, { mean, worst }]) => stage.padEnd(8) + mean.toFixed(2).padStart(8) + worst.toFixed(2).padStart(8),
    );
    this.#times.textContent = ['ms          mean   worst', ...lines].join('\n');
    for (const [index, name] of OVERLAY_NAMES.entries()) this.#switches[index].checked = inspector.isShown(name);

    // Lines are reused, or a refresh between a press and its release would swallow the click.
    this.#rows = inspector.tree();
    const { children } = this.#tree;
    while (children.length > this.#rows.length) this.#tree.lastChild?.remove();
    for (const [index, { text, depth }] of this.#rows.entries()) {
      const line = (children[index] as HTMLElement | undefined) ?? this.#addLine(index);
      if (line.textContent !== text) line.textContent = text;
      line.style.paddingLeft = `${depth}em`;
    }
  }

  #addLine(index: number): HTMLElement {
    const line = append(this.#tree, 'button', ROW_STYLE);
    line.type = 'button';
    line.onclick = () => {
      this.#rows[index].activate();
      this.refresh();
    };
    return line;
  }
}

function append<Tag extends keyof HTMLElementTagNameMap>(
  parent: HTMLElement,
  tag: Tag,
  style: string,
): HTMLElementTagNameMap[Tag] {
  const element = parent.ownerDocument.createElement(tag);
  element.style.cssText = style;
  return parent.appendChild(element);
}
