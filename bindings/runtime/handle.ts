/// <reference lib="esnext.disposable" preserve="true" />

import { disposed } from '../../common/check.ts';

/** Something that can be freed at once, also by a `using` declaration. */
export abstract class Resource implements Disposable {
  /** Frees the object now. A second call does nothing, and any other use throws. */
  abstract dispose(): void;

  /** The same as `dispose`, for a `using` declaration. */
  declare [Symbol.dispose]: () => void;
}

// Engines without the symbol get the one that transpilers use in its place.
Resource.prototype[(Symbol.dispose ?? Symbol.for('Symbol.dispose')) as typeof Symbol.dispose] = function (
  this: Resource,
) {
  this.dispose();
};

let forgotten: FinalizationRegistry<Handle> | undefined;

/** Owns an address in linear memory, and frees it on `release` or after its owner is garbage collected. */
export class Handle {
  #address: number;
  #hasOwner = false;
  readonly #destroy: (address: number) => void;

  /** `destroy` must not refer to `owner`, or that is never collected. With no owner, only `release` frees it. */
  constructor(owner: object | undefined, address: number, destroy: (address: number) => void) {
    this.#address = address;
    this.#destroy = destroy;
    if (owner) this.setOwner(owner);
  }

  /** Does nothing if it has an owner already, or has been released. */
  setOwner(owner: object): void {
    if (this.#hasOwner || this.isReleased) return;
    this.#hasOwner = true;
    // Cloudflare Workers lack it before compatibility date 2025-05-05. There, only `dispose` frees.
    if (typeof FinalizationRegistry === 'function')
      forgotten ??= new FinalizationRegistry((handle) => handle.release());
    forgotten?.register(owner, this, this);
  }

  get isReleased(): boolean {
    return this.#address === 0;
  }

  /** Ask for this after any of the caller's code has run, since that may have disposed of the object. */
  address(method: string): number {
    if (this.#address === 0) throw disposed(method);
    return this.#address;
  }

  /** Finishes making the object, and frees it at once if that throws. */
  build(method: string, finish: (address: number) => void): void {
    try {
      finish(this.address(method));
    } catch (error) {
      this.release();
      throw error;
    }
  }

  release(): void {
    if (this.#address === 0) return;
    if (this.#hasOwner) forgotten?.unregister(this);
    this.#destroy(this.#address);
    this.#address = 0;
  }
}
