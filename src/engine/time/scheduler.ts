import { checkCount, checkFunction, checkOptionalFunction, checkOptions, outOfRange } from '../../../common/check.ts';
import { guard, type Report } from '../../../common/guard.ts';
import { checkAmount } from '../check.ts';
import { type Owned, readOwner } from '../owner.ts';
import { IntervalQueue, type QueueEntry } from './interval-queue.ts';

/** Options of a command. */
export interface CommandOptions extends Owned {
  /** Is called after its last run, unless it was cancelled. */
  onDone?(): void;
}

/** Options of a command that repeats. */
export interface RepeatOptions extends CommandOptions {
  /** How often it runs. Default: until it is cancelled. */
  times?: number;
}

/** What a command does. It is told the seconds that this run stands for, and the run's number from 1. */
export type Action = (seconds: number, run: number) => void;

interface Command extends QueueEntry {
  /** Undefined for one that runs in each frame. */
  readonly interval: number | undefined;
  readonly action: Action;
  readonly times: number;
  readonly onDone: (() => void) | undefined;
  runs: number;
  state: 'queued' | 'paused' | 'ended';
  cancel(): void;
}

const SHORTEST_INTERVAL = 0.001;
/** Sums of steps fall short of a due time by rounding alone. */
const EPSILON = 1e-7;

/** Per-frame, interval, counted and one-shot commands, on game time in seconds. Each call returns a function that cancels. */
export class Scheduler {
  readonly #queues = new Map<number, IntervalQueue<Command>>();
  readonly #perFrame = new Set<Command>();
  readonly #commands = new Set<Command>();
  readonly #report: Report;
  #time = 0;

  /** `onError` gets what a command throws; the others still run. By default it goes to the console. */
  constructor(options: { onError?(error: unknown): void } = {}) {
    checkOptions('new Scheduler', options);
    checkOptionalFunction('new Scheduler', 'onError', options.onError);
    this.#report = options.onError ?? ((error) => console.error(error));
  }

  /** The seconds that it has been advanced by. */
  get time(): number {
    return this.#time;
  }

  /** The commands that have not ended. */
  get size(): number {
    return this.#commands.size;
  }

  /** The timers that they need: one per interval. */
  get timerCount(): number {
    return this.#queues.size;
  }

  /** Runs once in each frame. */
  eachFrame(action: Action, options: RepeatOptions = {}): () => void {
    return this.#add('Scheduler.eachFrame', undefined, action, options);
  }

  /** Runs at an interval, first after one of them. It does not drift, and makes up the runs that a long step skips. */
  every(seconds: number, action: Action, options: RepeatOptions = {}): () => void {
    checkAmount('Scheduler.every', 'seconds', seconds, SHORTEST_INTERVAL);
    return this.#add('Scheduler.every', seconds, action, options);
  }

  /** Runs once, and never from inside this call. */
  after(seconds: number, action: Action, options: CommandOptions = {}): () => void {
    checkAmount('Scheduler.after', 'seconds', seconds, 0);
    checkOptions('Scheduler.after', options);
    return this.#add('Scheduler.after', seconds, action, { ...options, times: 1 });
  }

  /** Moves time on, and runs the commands that fall due, earliest first. */
  advance(seconds: number): void {
    checkAmount('Scheduler.advance', 'seconds', seconds, 0);
    this.#time += seconds;
    const due: Command[] = [];
    for (const { first } of this.#queues.values()) {
      for (let command = first; command && this.#isDue(command); command = command.later) due.push(command);
    }
    due.sort((a, b) => a.due - b.due);
    for (let next = 0; next < due.length; next++) {
      const command = due[next];
      if (command.state !== 'queued' || !this.#isDue(command)) continue;
      this.#dequeue(command);
      command.due += command.interval as number;
      this.#enqueue(command);
      this.#run(command, command.interval as number);
      if (command.state !== 'queued' || !this.#isDue(command)) continue;
      // It has runs to make up, and waits its turn for each. Those that have run are removed, to bound the list.
      if (2 * next > due.length) next -= due.splice(0, next).length;
      let place = due.length;
      while (place > next + 1 && due[place - 1].due > command.due) place--;
      due.splice(place, 0, command);
    }
  }

  /** Runs the per-frame commands, for a frame that took so long. */
  runFrame(seconds: number): void {
    checkAmount('Scheduler.runFrame', 'seconds', seconds, 0);
    for (const command of [...this.#perFrame]) if (command.state === 'queued') this.#run(command, seconds);
  }

  /** Cancels every command. */
  clear(): void {
    for (const command of this.#commands) command.cancel();
  }

  #isDue(command: Command): boolean {
    return command.due <= this.#time + EPSILON;
  }

  #add(method: string, interval: number | undefined, action: Action, options: RepeatOptions): () => void {
    checkFunction(method, 'action', action);
    const owner = readOwner(method, options);
    const { onDone, times = Infinity } = options;
    checkOptionalFunction(method, 'onDone', onDone);
    checkCount(method, 'times', times);
    if (times === 0) throw outOfRange(method, 'times', 'at least 1', times);

    const cancel = (): void => {
      if (command.state === 'queued') this.#dequeue(command);
      command.state = 'ended';
      this.#commands.delete(command);
      unregister?.();
    };
    const due = this.#time + (interval ?? 0);
    const command: Command = {
      interval,
      action,
      times,
      onDone,
      cancel,
      due,
      runs: 0,
      state: 'queued',
      earlier: undefined,
      later: undefined,
    };
    this.#commands.add(command);
    this.#enqueue(command);
    const unregister = owner?.hold({
      release: cancel,
      pause: () => this.#pause(command),
      resume: () => this.#resume(command),
    });
    return cancel;
  }

  // While a command is paused, `due` holds the time that it has left.

  #pause(command: Command): void {
    if (command.state !== 'queued') return;
    this.#dequeue(command);
    command.due -= this.#time;
    command.state = 'paused';
  }

  #resume(command: Command): void {
    if (command.state !== 'paused') return;
    command.due += this.#time;
    command.state = 'queued';
    this.#enqueue(command);
  }

  #enqueue(command: Command): void {
    if (command.interval === undefined) {
      this.#perFrame.add(command);
      return;
    }
    const queue = this.#queues.get(command.interval) ?? new IntervalQueue();
    this.#queues.set(command.interval, queue);
    queue.add(command);
  }

  #dequeue(command: Command): void {
    if (command.interval === undefined) {
      this.#perFrame.delete(command);
      return;
    }
    const queue = this.#queues.get(command.interval) as IntervalQueue<Command>;
    queue.remove(command);
    if (!queue.first) this.#queues.delete(command.interval);
  }

  #run(command: Command, seconds: number): void {
    const run = ++command.runs;
    guard(this.#report, () => command.action(seconds, run));
    if (run < command.times || command.state === 'ended') return;
    command.cancel();
    guard(this.#report, () => command.onDone?.());
  }
}
