// The path kernel's exports. The wrapper has checked every argument. For a query it calls `begin` on a search, adds
// what differs from the defaults, and then calls for one answer.
//
//   map/        what the user has set
//   profile/    what is derived from a map for one kind of unit
//   search/     the state of a search, and the algorithms
//   queries/    from a question to its answer; start reading at `find-path.ts`
//   route/      from a path to a smooth route, and the positions of those who follow one
//   fields/     the answers that cover an area
//   collision/  circles and rays against the walls
//   exports/    what the wrapper calls, and the kernel's own state

export { reserveInput } from '../common/input';
export * from './exports/collision';
export * from './exports/fields';
export * from './exports/goal-sets';
export * from './exports/grids';
export * from './exports/routes';
export * from './exports/searches';
export { createSearch, destroySearch } from './exports/spare-search';
export * from './exports/walkers';
export { isConnected } from './queries/find-path';
