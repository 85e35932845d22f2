import { checkOptionalFunction, checkOptions } from '../../common/check.ts';

/** What changed in a tick. Both arrays hold watcher, target, watcher, target, … */
export interface AoiEvents {
  /** The pairs whose target came into view. */
  entered: Uint32Array;
  /** The pairs whose target went out of view or was removed. A removed watcher has none. */
  left: Uint32Array;
}

/** The targets of `watchers[i]` are `targets[offsets[i]]` up to `targets[offsets[i + 1]]`, and there is at least one. */
export interface AoiUpdates {
  /** Those who saw a target move, each once. */
  watchers: Uint32Array;
  /** One more than there are watchers. */
  offsets: Uint32Array;
  /** Those that moved in the last tick and stayed in view, watcher by watcher. */
  targets: Uint32Array;
}

/** Is told a tick's events once the tick is complete: all leaves, then all enters. */
export interface AoiListener<Key = number> {
  /** The target came into view. */
  enter?(watcher: Key, target: Key): void;
  /** The target went out of view, or was removed. */
  leave?(watcher: Key, target: Key): void;
}

/** The listener of a `KeyedAoiGrid`. */
export interface KeyedAoiListener<Key> extends AoiListener<Key> {
  /** Is called last, for each target that moved in this tick and stayed in view. */
  move?(watcher: Key, target: Key): void;
}

export function checkListener<Key>(method: string, listener: AoiListener<Key>): void {
  checkOptions(method, listener, 'listener');
  checkOptionalFunction(method, 'listener.enter', listener.enter);
  checkOptionalFunction(method, 'listener.leave', listener.leave);
}

export function announce<Key>(listener: AoiListener<Key>, entered: ArrayLike<Key>, left: ArrayLike<Key>): void {
  for (let at = 0; listener.leave && at < left.length; at += 2) listener.leave(left[at], left[at + 1]);
  for (let at = 0; listener.enter && at < entered.length; at += 2) listener.enter(entered[at], entered[at + 1]);
}
