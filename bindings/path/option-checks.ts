import type { RouteOptions } from './types.ts';

type OptionCheck = (method: string, options: RouteOptions) => void;

/** Each grid's check of its search options. It is looked up here, because importing a grid would bundle its kernel. */
export const optionChecks: WeakMap<object, OptionCheck> = new WeakMap();

/**
 * Throws, in the name of `method`, what a search of the grid would throw for these options. A grid from another copy of
 * the library is unknown here, and checks the options when it searches.
 */
export function checkSearchOptions(method: string, grid: object, options: RouteOptions): void {
  optionChecks.get(grid)?.(method, options);
}
