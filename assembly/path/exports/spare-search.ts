// A sliced search that has ended is kept, and the next one takes over its buffers.

import { PathSearch } from '../queries/path-search';

import { workspace } from './shared';

let spare: PathSearch | null = null;

export function createSearch(): PathSearch {
  const search = spare;
  spare = null;
  return search ? search : PathSearch.create(workspace);
}

export function destroySearch(search: PathSearch): void {
  search.tree.clear();
  if (spare) search.destroy();
  else spare = search;
}

/** Its buffers fit the map that it searched. Once that is gone they would only split up the free memory. */
export function destroySpareSearch(): void {
  const search = spare;
  spare = null;
  if (search) search.destroy();
}
