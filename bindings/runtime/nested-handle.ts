import { Handle } from './handle.ts';

/**
 * The handle of something that others depend on, or that depends on others. Releasing it releases its dependants
 * first, so the kernel never frees a grid under its profile, in whatever order they are disposed of or collected.
 */
export class NestedHandle extends Handle {
  readonly #noun: string;
  readonly #parents: readonly NestedHandle[];
  readonly #children = new Set<NestedHandle>();

  /** `noun` is what an error calls it. */
  constructor(
    owner: object,
    address: number,
    destroy: (address: number) => void,
    noun: string,
    parents: readonly NestedHandle[] = [],
  ) {
    super(owner, address, destroy);
    this.#noun = noun;
    this.#parents = parents;
    for (const parent of parents) parent.#children.add(this);
  }

  override address(method: string): number {
    if (this.isReleased) for (const parent of this.#parents) parent.addressAsPart(method);
    return super.address(method);
  }

  /** For a method of another object, whose error must say which of the two is gone. */
  addressAsPart(method: string): number {
    if (this.isReleased) throw new Error(`${method}: the ${this.#noun} has been disposed`);
    return super.address(method);
  }

  override release(): void {
    for (const child of this.#children) child.release();
    for (const parent of this.#parents) parent.#children.delete(this);
    super.release();
  }
}
