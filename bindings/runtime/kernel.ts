// One instance of each kernel, made on first use and shared by all its objects.

import type { KernelName } from '../types.ts';
import { type Imports, instantiateNow } from './compile.ts';
import { LinearMemory } from './memory.ts';

export const MAX_RESULT_LENGTH = 2 ** 27;

/** What a kernel's check of its input returns in place of the index of a fault. */
export const NO_FAULT = -1;

/** What every kernel exports. */
export interface KernelExports {
  readonly memory: WebAssembly.Memory;
  /** The address of room for so many doubles of input. */
  reserveInput(doubles: number): number;
}

export interface Runtime<Exports> {
  readonly exports: Exports;
  readonly memory: LinearMemory;
}

export interface KernelDefinition {
  name: KernelName;
  embedded: string;
  /** An export that no other kernel has, by which a module given to `init` is recognised. */
  signature: string;
  /** What it is that can grow past MAX_RESULT_LENGTH, if not a result. */
  longList?: string;
  imports?: Imports;
}

const memories: Partial<Record<KernelName, LinearMemory>> = {};

/** Bytes of linear memory that each kernel holds; 0 before its first use. Memory is reused, but never given back. */
export function memoryUsage(): Record<KernelName, number> {
  const bytes = (name: KernelName): number => memories[name]?.u8.length ?? 0;
  return {
    quadtree: bytes('quadtree'),
    path: bytes('path'),
    depth: bytes('depth'),
    aoi: bytes('aoi'),
    sight: bytes('sight'),
    crowd: bytes('crowd'),
  };
}

export class KernelLoader<Exports extends KernelExports> {
  /** Who an error from inside the kernel names. A wrapper sets it to its public method before it calls in. */
  caller = 'wayfield';
  readonly definition: KernelDefinition;
  #runtime: Runtime<Exports> | undefined;

  constructor(definition: KernelDefinition) {
    this.definition = definition;
  }

  get isLoaded(): boolean {
    return this.#runtime !== undefined;
  }

  get(): Runtime<Exports> {
    const { name, embedded } = this.definition;
    return this.#runtime ?? this.adopt(instantiateNow(name, embedded, this.imports()));
  }

  adopt(instance: WebAssembly.Instance): Runtime<Exports> {
    const exports = instance.exports as unknown as Exports;
    const memory = new LinearMemory(exports.memory);
    memories[this.definition.name] = memory;
    this.#runtime = { exports, memory };
    return this.#runtime;
  }

  imports(): Imports {
    const { name, longList = 'a result', imports } = this.definition;
    const host = {
      memoryGrew: () => this.#runtime?.memory.refresh(),
      throwOutOfMemory: () => {
        throw new RangeError(
          `${this.caller}: the ${name} kernel is out of memory, as its WebAssembly memory cannot grow. Dispose of objects that are no longer needed.`,
        );
      },
      throwLargeResult: () => {
        throw new RangeError(
          `${this.caller}: the ${name} kernel refused ${longList} of more than ${MAX_RESULT_LENGTH} entries, the limit.`,
        );
      },
    };
    return { ...imports, host };
  }
}
