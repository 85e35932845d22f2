import { checkCount } from '../../common/check.ts';
import { Handle } from '../runtime/handle.ts';
import { pathKernel, pathKernelFor } from './kernel.ts';
import { checkInUse, type Query, type Question, stateQuery } from './query.ts';
import { type PathResult, STATUSES } from './types.ts';

/** A search that is spread over many calls. One that is dropped is freed after garbage collection. */
export interface PathSearch<Result = PathResult> {
  /** The work that it has done so far, in the unit of `step`. It keeps its value once the search has ended. */
  readonly expansions: number;
  /**
   * Searches on for so many expansions. A step that goes over, to finish a block of a prepared map, is made up for by
   * the next ones. Returns undefined until there is an answer, which is then right for the map as it is
   * at that moment. Later calls return that same answer. It throws after `cancel`, or once its grid, its profile or
   * its goal set is disposed of.
   */
  step(maxExpansions: number): Result | undefined;
  /** Frees the search now. A second call does nothing. */
  cancel(): void;
}

const STEP = 'PathSearch.step';
/** See `Status` in `assembly/path/search/query.ts`. */
const HELD_BACK = 7;

function begin(query: Query): Handle {
  const { exports } = pathKernelFor(STEP);
  const handle = new Handle(undefined, exports.createSearch(), exports.destroySearch);
  handle.build(STEP, (search) => stateQuery(query, search));
  return handle;
}

export class SlicedSearch<Result> implements PathSearch<Result> {
  /** For a planner, since smoothing cannot be sliced: a step holds back an answer whose path has more turns. */
  maxTurns = Infinity;
  /** Those of the path that the last step held back, or 0. */
  heldTurns = 0;
  /** Holding it keeps the grid, the profile and the goal set from being collected. */
  readonly #query: Query;
  readonly #read: Question<Result>['read'];
  /** The kernel's search, from the first step on. */
  #handle: Handle | undefined;
  #finish: (() => Result) | undefined;
  #result: Result | undefined;
  #isCancelled = false;
  #finalExpansions = 0;

  constructor({ query, read }: Question<Result>) {
    checkInUse(query.method, query);
    this.#query = query;
    this.#read = read;
  }

  get expansions(): number {
    if (!this.#handle) return this.#finalExpansions;
    return pathKernel.get().exports.expansionsOf(this.#handle.address('PathSearch.expansions'));
  }

  step(maxExpansions: number): Result | undefined {
    checkCount(STEP, 'maxExpansions', maxExpansions);
    try {
      this.#finish ??= this.#search(maxExpansions);
    } finally {
      // Most searches end in their first step, and telling the garbage collector would take a tenth of their time.
      this.#handle?.setOwner(this);
    }
    this.#result ??= this.#finish?.();
    return this.#result;
  }

  cancel(): void {
    this.#finalExpansions = this.expansions;
    this.#isCancelled = true;
    this.#handle?.release();
    this.#handle = undefined;
  }

  #search(maxExpansions: number): (() => Result) | undefined {
    if (this.#isCancelled) throw new Error(`${STEP}: the search has been cancelled`);
    checkInUse(STEP, this.#query);
    this.#handle ??= begin(this.#query);
    const search = this.#handle.address(STEP);
    const { exports, memory } = pathKernelFor(STEP);
    const status = exports.step(search, maxExpansions, this.maxTurns);
    this.heldTurns = status === HELD_BACK ? memory.lengthOf(exports.pathList()) : 0;
    if (status >= STATUSES.length) return undefined;
    const finish = this.#read(search, status);
    this.cancel();
    return finish;
  }
}
