// Gives the worker one case at a time, and keeps the results.

import type { CaseResult, Job } from './measure.ts';
import type { Outcome } from './worker.ts';

export class JobQueue {
  /** The case that the worker is timing. */
  current: Job | undefined;
  /** Why the timing broke off, if it did. */
  failure: string | undefined;
  #plan: Job[] = [];
  #worker: Worker | undefined;
  readonly #results = new Map<string, CaseResult>();
  readonly #onChange: () => void;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  get progress(): { done: number; total: number } {
    return { done: this.#plan.filter((job) => this.resultOf(job)).length, total: this.#plan.length };
  }

  resultOf(job: Job): CaseResult | undefined {
    return this.#results.get(keyOf(job));
  }

  /** Runs those of the jobs that have no result yet, in place of any that were waiting. */
  run(plan: Job[]): void {
    this.#plan = plan;
    this.failure = undefined;
    if (this.current) this.#onChange();
    else this.#startNext();
  }

  forgetResults(): void {
    this.#results.clear();
  }

  /** The worker never yields while it times a case, so the only way to stop is to end it. */
  stop(failure?: string): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.current = undefined;
    this.failure = failure;
    this.#onChange();
  }

  #startNext(): void {
    this.current = this.#plan.find((job) => !this.resultOf(job));
    if (this.current) {
      this.#worker ??= this.#startWorker();
      this.#worker.postMessage(this.current);
    }
    this.#onChange();
  }

  #startWorker(): Worker {
    const worker = new Worker(new URL('worker.js', import.meta.url), { type: 'module' });
    worker.onmessage = ({ data }: MessageEvent<Outcome>) => this.#receive(data);
    // A script that fails to load gives an event without a message.
    worker.onerror = ({ message }) => this.stop(message || 'the worker could not be loaded');
    return worker;
  }

  #receive(outcome: Outcome): void {
    if (!this.current) return;
    if ('failure' in outcome) {
      this.stop(outcome.failure);
    } else {
      this.#results.set(keyOf(this.current), outcome.result);
      this.#startNext();
    }
  }
}

function keyOf({ kernel, workload, size }: Job): string {
  return `${kernel}/${workload.row}/${size.items}`;
}
