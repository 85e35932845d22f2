export { AoiGrid } from './aoi/aoi-grid.ts';
export type { AoiEvents, AoiListener, AoiUpdates, KeyedAoiListener } from './aoi/events.ts';
export { KeyedAoiGrid } from './aoi/keyed-aoi-grid.ts';
export type { AoiEntityOptions, AoiOptions } from './aoi/options.ts';
export { type AgentState, Crowd, type CrowdEvents, type CrowdOptions } from './crowd/crowd.ts';
export type { AgentOptions } from './crowd/options.ts';
export { type SortOptions, sortBoxes, sortByDepth } from './depth/sort.ts';
export { type CompiledModule, init } from './init.ts';
export type { WallHit } from './path/collision.ts';
export { FlowField } from './path/flow-field.ts';
export { HexGrid } from './path/hex-grid.ts';
export type { LiveFlowField } from './path/live-flow-field.ts';
export { PathGrid } from './path/path-grid.ts';
export type { PathSearch } from './path/path-search.ts';
export { Route } from './path/route.ts';
export type { RouteJSON } from './path/route-json.ts';
export type { RouteResult, SmoothOptions } from './path/smoothing.ts';
export type { ConnectedOptions, FlowFieldOptions, ReachableOptions, TileGrid } from './path/tile-grid.ts';
export type { Point3, Pose } from './path/track.ts';
export type {
  Curve,
  Diagonals,
  Direction,
  EditListener,
  GoalSet,
  Goals,
  GridLink,
  HexGridOptions,
  HexLayout,
  LinkOptions,
  MovementProfile,
  PathBatch,
  PathGridOptions,
  PathOptions,
  PathResult,
  PathStatus,
  ProfileOptions,
  ReachedTile,
  RouteOptions,
} from './path/types.ts';
export { KeyedQuadtree } from './quadtree/keyed-quadtree.ts';
export type { NearestOptions, PairsOptions, QuadtreeOptions, RaycastOptions, RayHit } from './quadtree/options.ts';
export { Quadtree } from './quadtree/quadtree.ts';
export { memoryUsage } from './runtime/kernel.ts';
export { FogOfWar, type ViewerOptions } from './sight/fog-of-war.ts';
export { SightGrid, type SightGridOptions } from './sight/sight-grid.ts';
export type { Box, Kernel, KernelName, Point } from './types.ts';
