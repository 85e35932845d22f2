import { Random } from './random.ts';

/**
 * Positions and speeds are multiples of this. Squared distances up to 128² are then exact in 32-bit floats, so
 * implementations agree whatever their precision.
 */
const QUANTUM = 1 / 32;

export function quantize(value: number): number {
  return Math.trunc(value / QUANTUM) * QUANTUM;
}

export interface PatrolOptions {
  /** The longest step. */
  speed: number;
  /** The steps from one end of a patrol to the other. */
  stepsPerLeg: number;
}

/**
 * Walks items to and fro, each along its own straight line, centred on where it was placed. Things really travel, yet
 * clusters keep their shape, so a quick implementation that runs more frames meets the same world as a slow one.
 */
export class Patrols {
  private readonly velocities: Float32Array;
  private readonly stepsLeft: Uint16Array;
  private readonly turnOrder: Uint32Array;
  private nextTurn = 0;

  /** An item is `stride` numbers of `coordinates`: one or more x, y pairs that move together. */
  constructor(
    private readonly coordinates: Float64Array,
    private readonly stride: number,
    private readonly options: PatrolOptions,
  ) {
    const random = new Random(1);
    const count = coordinates.length / stride;
    this.velocities = new Float32Array(2 * count);
    this.stepsLeft = new Uint16Array(count);
    for (let item = 0; item < count; item++) {
      const heading = random.between(0, 2 * Math.PI);
      const speed = options.speed * random.between(0.25, 1);
      this.velocities[2 * item] = quantize(speed * Math.cos(heading));
      this.velocities[2 * item + 1] = quantize(speed * Math.sin(heading));
      this.stepsLeft[item] = 1 + random.below(options.stepsPerLeg);
      this.shift(item, options.stepsPerLeg / 2 - this.stepsLeft[item]);
    }
    this.turnOrder = random.permutation(count);
  }

  stepAll(): void {
    for (let item = 0; item < this.stepsLeft.length; item++) this.step(item);
  }

  /** Moves the `count` items whose turn it is, in a fixed random order, and returns them. */
  stepSome(count: number): Uint32Array {
    const movers = this.takeTurns(count);
    for (const item of movers) this.step(item);
    return movers;
  }

  private takeTurns(count: number): Uint32Array {
    if (this.nextTurn + count > this.turnOrder.length) this.nextTurn = 0;
    this.nextTurn += count;
    return this.turnOrder.subarray(this.nextTurn - count, this.nextTurn);
  }

  private step(item: number): void {
    this.shift(item, 1);
    if (--this.stepsLeft[item] > 0) return;
    this.stepsLeft[item] = this.options.stepsPerLeg;
    this.velocities[2 * item] *= -1;
    this.velocities[2 * item + 1] *= -1;
  }

  private shift(item: number, steps: number): void {
    const { coordinates, velocities, stride } = this;
    for (let at = item * stride, end = at + stride; at < end; at += 2) {
      coordinates[at] += steps * velocities[2 * item];
      coordinates[at + 1] += steps * velocities[2 * item + 1];
    }
  }
}
