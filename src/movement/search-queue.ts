// Shares a budget of work per tick among searches whose lengths nobody knows beforehand.
//
// It is a multilevel feedback queue. A search starts on level 0, and moves down a level whenever it has used up its
// level's limit, which is four times the one above. Each level is served first come, first served, and has a share of
// every tick. So a search waits only for those that have run about as long as it has, and none waits for ever.
//
// Each priority has levels of its own. The players' first two come before all others. An NPC that stands still has a
// larger share than one that walks its old route meanwhile, or a pack of chasers would keep it waiting.
//
// Some work cannot be sliced, such as smoothing. What a level spends beyond its share is its debt, which it pays out of
// its next shares. All on that level wait meanwhile, so a job with more of such work than suits its level moves down first.

const LEVELS = 7;
const FIRST_LIMIT = 1024;
const GROWTH = 4;
const URGENT_LEVELS = 2;
/** The most that the urgent levels take before the others have had their turn. */
const URGENT_SHARE = 7 / 8;
/** The weight of one level in the sharing of a tick, by priority. */
const WEIGHTS = [16, 8, 1];
/** A waiting search holds memory for what it has visited. One level holds no more than about so many expansions. */
const MAX_HELD = 2 ** 20;

export const PRIORITY = { player: 0, standing: 1, walking: 2 } as const;
export type Priority = (typeof PRIORITY)[keyof typeof PRIORITY];

export interface Job {
  readonly priority: Priority;
  /** The expansions that its search has used so far. */
  readonly expansions: number;
  // The queue's own.
  level: Level | undefined;
  queuedInRun: number;
}

export interface Worker<Queued> {
  /**
   * Works for about so many expansions, and returns what that cost. It deletes a job that is done, and demotes one that
   * needs more than `maxUnsliced` in one piece.
   */
  work(job: Queued, slice: number, maxUnsliced: number): number;
  /** Frees a job's search. The job starts again at its next turn. */
  evict(job: Queued): void;
}

export class Level {
  readonly jobs = new Set<Job>();
  debt = 0;

  constructor(
    readonly limit: number,
    readonly weight: number,
    readonly below: Level | undefined,
  ) {}
}

function createLevels(weight: number): Level[] {
  const levels = [new Level(Infinity, weight, undefined)];
  for (let depth = LEVELS - 2; depth >= 0; depth--) {
    levels.unshift(new Level(FIRST_LIMIT * GROWTH ** depth, weight, levels[0]));
  }
  return levels;
}

export class SearchQueue<Queued extends Job> {
  readonly #worker: Worker<Queued>;
  /** By priority, and then by depth. */
  readonly #levels = WEIGHTS.flatMap(createLevels);
  #run = 0;

  constructor(worker: Worker<Queued>) {
    this.#worker = worker;
  }

  /** A job that is still on level 0 keeps its place. One that is added during a run waits for the next. */
  add(job: Queued): void {
    this.#move(job, this.#levels[job.priority * LEVELS]);
  }

  /** Follows a change of a queued job's priority. The job keeps its depth. */
  reprioritise(job: Queued): void {
    const depth = this.#levels.indexOf(job.level as Level) % LEVELS;
    this.#move(job, this.#levels[job.priority * LEVELS + depth]);
  }

  /** Moves a queued job down to the first level whose limit covers some work. It may be served there in the same run. */
  demote(job: Queued, work: number): void {
    let level = job.level as Level;
    level.jobs.delete(job);
    while (level.limit < work) level = level.below as Level;
    level.jobs.add(job);
    job.level = level;
  }

  delete(job: Queued): void {
    job.level?.jobs.delete(job);
    job.level = undefined;
  }

  run(budget: number): void {
    const levels = this.#levels;
    this.#run++;
    if (budget === Infinity) {
      for (const level of levels) this.#serve(level, budget);
      return;
    }
    let left = budget;
    const reserve = Math.ceil(budget * (1 - URGENT_SHARE));
    for (let depth = 0; depth < URGENT_LEVELS; depth++) left -= this.#serve(levels[depth], left - reserve);
    // What one level leaves goes to the others. The first turn rotates, for a budget too small to go round.
    for (let before = Infinity; left > 0 && left < before; ) {
      before = left;
      let weights = 0;
      for (const level of levels) if (this.#isBusy(level)) weights += level.weight;
      for (let turn = 0; turn < levels.length && weights > 0; turn++) {
        const level = levels[(this.#run + turn) % levels.length];
        left -= this.#serve(level, Math.min(Math.ceil((before * level.weight) / weights), left));
      }
    }
  }

  #move(job: Queued, level: Level): void {
    if (job.level === level) return;
    this.delete(job);
    job.level = level;
    job.queuedInRun = this.#run;
    level.jobs.add(job);
  }

  #isBusy({ debt, jobs }: Level): boolean {
    return debt > 0 || (jobs.size > 0 && (jobs.values().next().value as Job).queuedInRun < this.#run);
  }

  /** Returns how much of the share it has used. */
  #serve(level: Level, share: number): number {
    let used = level.debt;
    if (level.jobs.size > 0) {
      for (const job of level.jobs as Set<Queued>) {
        if (used >= share || job.queuedInRun === this.#run) break;
        const slice = Math.min(share - used, Math.max(level.limit - job.expansions, 1));
        used += this.#worker.work(job, slice, Math.max(level.limit, (share - used) / level.jobs.size));
        if (job.level === level && job.expansions >= level.limit) this.#endTurn(job, level);
      }
    }
    level.debt = Math.max(used - share, 0);
    return used - level.debt;
  }

  #endTurn(job: Queued, { below, limit }: Level): void {
    if ((below as Level).jobs.size * limit >= MAX_HELD) this.#worker.evict(job);
    this.demote(job, limit + 1);
  }
}
