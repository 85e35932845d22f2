// A process of the benchmark's own, which answers one request at a time.

import { type ChildProcess, fork, type Serializable } from 'node:child_process';
import { once } from 'node:events';

const TIMEOUT_MS = 60_000;

export class Child<Request extends Serializable & { type: string }, Answer> {
  readonly #name: string;
  readonly #process: ChildProcess;
  readonly #gone = new AbortController();

  /** `name` is that of a program that is bundled beside this one. */
  constructor(name: string, args: string[], execArgv: string[] = []) {
    this.#name = name;
    this.#process = fork(new URL(`./${name}.js`, import.meta.url), args, { execArgv });
    this.#process.once('exit', () => this.#gone.abort());
    this.#process.on('error', () => this.#gone.abort());
  }

  async ask(request: Request): Promise<Answer> {
    this.#process.send(request);
    const timer = setTimeout(() => this.#gone.abort(), TIMEOUT_MS);
    try {
      const [answer] = await once(this.#process, 'message', { signal: this.#gone.signal });
      return answer;
    } catch (cause) {
      throw new Error(`${this.#name} gave no answer to "${request.type}"`, { cause });
    } finally {
      clearTimeout(timer);
    }
  }

  stop(): void {
    this.#process.kill();
  }
}

/** The child's side. It ends when its parent does. */
export function answerParent<Request, Answer>(handle: (request: Request) => Promise<Answer>): void {
  process.on('message', async (request: Request) => process.send?.(await handle(request)));
  process.on('disconnect', () => process.exit());
}
