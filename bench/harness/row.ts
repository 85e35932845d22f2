import type { Timing } from './timing.ts';

/** A result reduced to numbers that every implementation must reproduce. */
export type Answer = ArrayLike<number>;

/**
 * One implementation with its own copy of a workload. An iteration is `advance` and then `run`, of which only `run` is
 * timed.
 */
export interface Runner<Result = unknown> {
  /** Sets up the next iteration, for instance by moving things. */
  advance?(): void;
  run(): Result;
  answer(result: Result): Answer;
  dispose?(): void;
}

/** A peer is another npm library, and a rival is the tuned JavaScript of `bench/rivals/`. */
export interface Identity {
  name: string;
  role: 'peer' | 'rival' | 'ours';
}

/** One of the things that a row compares. */
export interface Implementation extends Identity {
  start(): Runner;
}

/** Wraps a library in an interface that several rows can drive. */
export interface Adapter<Input, Instance> extends Identity {
  create(input: Input): Instance;
}

/** One size or one map of a row, and one column of its table. */
export interface Case {
  label: string;
  /** How many of the row's units one iteration covers. */
  units: number;
  /** Builds the workload, so that a case costs nothing until it is run. */
  implementations(): Implementation[];
  /** The first iteration's answer, where it is known beforehand. */
  expected?: Answer;
}

/** One benchmark: a workload, at each of its sizes or maps. */
export interface Row {
  name: string;
  /** What a figure stands for, such as "per query". */
  detail: string;
  /** Time, unless given. With a unit, the figure is the implementation's answer. */
  measure?: 'memory' | 's' | '%';
  /** The relative difference allowed between answers; none, unless given. */
  tolerance?: number;
  /** Set if every iteration is the same, so that checking one is enough. */
  repeats?: boolean;
  /**
   * Set if the iterations form a series of so many. Each is checked, and the figures are the median iteration and the
   * worst.
   */
  series?: number;
  /** Upper bounds on the timing, for a row that would otherwise take too long. */
  timingLimit?: Partial<Timing>;
  cases: Case[];
}

export const OURS = 'wayfield';
/** Ours without the option that a row is about. */
export const BASELINE = 'wayfield, plain call';
export const TUNED = 'tuned JS';

/** Runs the same workload through each adapter. */
export function implementationsOf<Input, Instance, Result>(
  adapters: readonly Adapter<Input, Instance>[],
  runnerOf: (create: (input: Input) => Instance) => Runner<Result>,
): Implementation[] {
  return adapters.map(({ name, role, create }) => ({ name, role, start: () => runnerOf(create) }));
}

/** The same case with only some of its implementations. */
export function filterCase(benchCase: Case, isIncluded: (implementation: Identity) => boolean): Case {
  return { ...benchCase, implementations: () => benchCase.implementations().filter(isIncluded) };
}
