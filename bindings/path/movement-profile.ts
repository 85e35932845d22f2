import { checkInteger, checkOptions, describe, outOfRange, wrongType } from '../../common/check.ts';
import type { NestedHandle } from '../runtime/nested-handle.ts';
import { checkCost } from './costs.ts';
import type { GridCore } from './grid-core.ts';
import { GridPart } from './grid-part.ts';
import { pathKernelFor } from './kernel.ts';
import type { MovementProfile, ProfileOptions } from './types.ts';

export const MAX_TERRAIN = 255;
const MAX_SIZE = 256;

function readTerrainCosts(method: string, costs: Readonly<Record<number, number>>): [terrain: number, cost: number][] {
  // A Map has no keys of its own, and would pass for an empty object.
  if (!(describe(costs) === '[object Object]' || Array.isArray(costs))) {
    throw wrongType(method, 'terrainCosts', 'an object with a cost for each terrain', costs);
  }
  return Object.entries(costs).map(([key, cost]) => {
    if (!(/^\d+$/.test(key) && Number(key) <= MAX_TERRAIN)) {
      throw outOfRange(method, 'each key of terrainCosts', `an integer from 0 to ${MAX_TERRAIN}`, key);
    }
    checkCost(method, `terrainCosts[${key}]`, cost);
    return [Number(key), cost];
  });
}

export class Profile extends GridPart implements MovementProfile {
  readonly #options: Required<ProfileOptions>;
  readonly #handle: NestedHandle;

  constructor(method: string, grid: GridCore, options: ProfileOptions) {
    checkOptions(method, options);
    const { size = 1, terrainCosts = {} } = options;
    checkInteger(method, 'size', size, 1, 'layout' in grid.topology ? 1 : MAX_SIZE);
    const costs = readTerrainCosts(method, terrainCosts);
    const parent = grid.handle.address(method);
    const { exports } = pathKernelFor(method);
    super(grid, 'profile', exports.create(), exports.destroy);
    this.#options = { size, terrainCosts: Object.fromEntries(costs) };
    this.#handle = GridPart.handleOf(this);
    this.#handle.build(method, (address) => {
      exports.allocateFor(address, parent, size);
      for (const [terrain, cost] of costs) exports.setTerrainCost(address, terrain, cost);
      exports.derive(address, parent);
    });
  }

  /** What it takes to make the same profile on a copy of the grid. */
  static optionsOf(profile: MovementProfile): Readonly<ProfileOptions> {
    return (profile as Profile).#options;
  }

  get size(): number {
    return this.#options.size;
  }

  prepare(): void {
    const method = 'MovementProfile.prepare';
    pathKernelFor(method).exports.prepare(this.#handle.address(method));
  }
}
