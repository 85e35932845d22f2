import { Resource } from '../../bindings/runtime/handle.ts';
import { checkFunction, checkOptionalFunction, checkOptions, wrongType } from '../../common/check.ts';
import { checkAlive } from './check.ts';

/** A resource or a task that an owner pauses, resumes and releases, such as a timer or a listener. */
export interface Holding {
  /** Is called once, when the owner drops it. */
  release(): void;
  /** Is called when the owner is paused, or at once if it already is. */
  pause?(): void;
  /** Is called when the owner resumes. */
  resume?(): void;
}

/** The option by which a command, a listener or an asset is given to an owner. */
export interface Owned {
  /** It is paused, resumed and dropped with this. Giving a disposed owner throws. */
  owner?: Owner;
}

/** A symbol, so that no method of a game's subclass can have the same name. */
export const TEAR_DOWN: unique symbol = Symbol('tearDown');

/** Whether the most derived class that defines either name was written for `destroy`. `Owner` itself has both. */
function prefersDestroy(object: object): boolean {
  if (Object.hasOwn(object, 'destroy')) return true;
  return !Object.hasOwn(object, 'dispose') && prefersDestroy(Object.getPrototypeOf(object));
}

/**
 * Disposes of an owner whose class may be the game's. A class that was written for `destroy` may have an unrelated
 * `dispose` method, which hides the one of `Owner`. Such an owner still ends, and that method does not run twice.
 * An override that throws is reported, and the owner ends all the same.
 */
export function disposeOf(owner: Owner, report: (error: unknown) => void): void {
  try {
    if (owner.isDisposed || prefersDestroy(owner)) {
      owner.destroy();
      return;
    }
    owner.dispose();
    if (!owner.isDisposed) owner.destroy();
  } catch (error) {
    // The override may not have reached `super`, and nobody else will end this owner.
    Owner.prototype.destroy.call(owner);
    report(error);
  }
}

/**
 * Holds commands, listeners and assets, so that they can be paused, resumed or dropped together. Nodes, scenes and
 * modules are owners, and anything else can make one.
 */
export class Owner extends Resource {
  #holdings: Set<Holding> | undefined;
  #isPaused = false;
  #isDisposed = false;
  #isInDestroy = false;

  /** While it is, its commands stand still and its listeners miss their events. */
  get isPaused(): boolean {
    return this.#isPaused;
  }

  /** Whether it has been disposed of. From then on it takes nothing more. */
  get isDisposed(): boolean {
    // A subclass may override the former name.
    return this.isDestroyed;
  }

  /**
   * The former name of `isDisposed`.
   *
   * @deprecated Use `isDisposed` instead.
   */
  get isDestroyed(): boolean {
    return this.#isDisposed;
  }

  /** How many things it holds. */
  get holdingCount(): number {
    return this.#holdings?.size ?? 0;
  }

  /** Takes a holding, or a function to call on `drop`. Returns a function that unregisters it without releasing it. */
  hold(holding: Holding | (() => void)): () => void {
    const entry = typeof holding === 'function' ? { release: holding } : holding;
    checkFunction('Owner.hold', 'holding.release', entry?.release);
    for (const hook of ['pause', 'resume'] as const)
      checkOptionalFunction('Owner.hold', `holding.${hook}`, entry[hook]);
    checkOwner('Owner.hold', this);
    this.#holdings ??= new Set();
    this.#holdings.add(entry);
    if (this.#isPaused) entry.pause?.();
    return () => this.#holdings?.delete(entry);
  }

  /** A second call does nothing. */
  pause(): void {
    if (this.#isPaused) return;
    this.#isPaused = true;
    for (const holding of this.#holdings ?? []) holding.pause?.();
  }

  /** Its commands go on with the time that they had left. */
  resume(): void {
    if (!this.#isPaused) return;
    this.#isPaused = false;
    for (const holding of this.#holdings ?? []) holding.resume?.();
  }

  /** Releases all that it holds. If one release throws, the others still run, and the first error is thrown after. */
  drop(): void {
    const holdings = this.#holdings;
    const errors: unknown[] = [];
    for (const holding of holdings ?? []) {
      holdings?.delete(holding);
      try {
        holding.release();
      } catch (error) {
        errors.push(error);
      }
    }
    if (errors.length > 0) throw errors[0];
  }

  /** Ends it for good, and drops all that it holds. A second call does nothing. */
  dispose(): void {
    // A subclass may override either name, so the call goes through `destroy`. That override may lead back here.
    if (this.#isInDestroy) {
      this[TEAR_DOWN]();
      return;
    }
    this.#isInDestroy = true;
    try {
      this.destroy();
    } finally {
      this.#isInDestroy = false;
    }
  }

  /**
   * The former name of `dispose`.
   *
   * @deprecated Call or override `dispose` instead.
   */
  destroy(): void {
    this[TEAR_DOWN]();
  }

  /** The work of `dispose`, which the engine's own subclasses extend. */
  protected [TEAR_DOWN](): void {
    this.#isDisposed = true;
    this.drop();
  }
}

function checkOwner(method: string, owner: Owner | undefined): void {
  if (owner !== undefined && !(owner instanceof Owner))
    throw wrongType(method, 'owner', 'a node, a scene, a module or an Owner', owner);
  checkAlive(method, 'owner', owner?.isDisposed);
}

/** Checks the options, and returns their owner. */
export function readOwner(method: string, options: Owned): Owner | undefined {
  checkOptions(method, options);
  checkOwner(method, options.owner);
  return options.owner;
}
