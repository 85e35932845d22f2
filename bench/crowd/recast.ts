import { Crowd, init } from 'recast-navigation';
import { generateSoloNavMesh } from 'recast-navigation/generators';
import type { Adapter } from '../harness/row.ts';
import { RADIUS, SPEED, STEP } from '../workloads/crowd-scenes.ts';
import type { Simulation, Square } from './square.ts';

export const RECAST = 'recast-navigation';

/** Anticipate turns, avoid obstacles, and optimise paths by visibility. */
const UPDATE_FLAGS = 11;
/** The square is flat, so a coarse mesh describes it exactly. */
const CELLS_PER_SIDE = 64;

export const loadRecast = (): Promise<void> => init();

/** Its `raw` calls skip the wrapper's interpolation and its object per position. */
export const recast: Adapter<Square, Simulation> = {
  name: RECAST,
  role: 'peer',
  create({ side, starts, goals }) {
    const cs = side / CELLS_PER_SIDE;
    const [low, high] = [-2 * cs, side + 2 * cs];
    const corners = [low, 0, low, low, 0, high, high, 0, high, high, 0, low];
    const config = { cs, ch: 0.2, walkableRadius: 0, maxEdgeLen: 0, detailSampleDist: 6 };
    const { navMesh } = generateSoloNavMesh(corners, [0, 1, 2, 0, 2, 3], config);
    if (!navMesh) throw new Error(`${RECAST} made no mesh`);
    const count = starts.length / 2;
    const crowd = new Crowd(navMesh, { maxAgents: count, maxAgentRadius: RADIUS });
    const body = { radius: RADIUS, height: 1, maxSpeed: SPEED, maxAcceleration: 20, collisionQueryRange: 3 };
    const agents = Array.from({ length: count }, (_, id) => {
      const agent = crowd.addAgent(
        { x: starts[2 * id], y: 0, z: starts[2 * id + 1] },
        { ...body, updateFlags: UPDATE_FLAGS },
      );
      agent.requestMoveTarget({ x: goals[2 * id], y: 0, z: goals[2 * id + 1] });
      return agent.raw;
    });
    const positions = new Float64Array(2 * count);
    return {
      step() {
        crowd.raw.update(STEP, undefined as never);
        for (let id = 0; id < count; id++) {
          positions[2 * id] = agents[id].get_npos(0);
          positions[2 * id + 1] = agents[id].get_npos(2);
        }
        return positions;
      },
      dispose() {
        crowd.destroy();
        navMesh.destroy();
      },
    };
  },
};
