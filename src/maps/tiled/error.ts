import { describe } from '../../../common/check.ts';

/** A map, tileset or template that cannot be read. The message names the file, the place in it and the cause. */
export class TiledError extends Error {
  /** Tells it apart where `instanceof` cannot. */
  override readonly name = 'TiledError';
  /** The path or URL of the file at fault. */
  readonly file: string;

  constructor(file: string, problem: string, options?: { cause?: unknown }) {
    super(`loadTiledMap: ${file}: ${problem}`, options);
    this.file = file;
  }
}

export function messageOf(error: unknown): string {
  const message = (error as Error | undefined)?.message ?? error;
  return typeof message === 'string' ? message : describe(message);
}
