import { checkChoice, describe, wrongType } from '../common/check.ts';
import { aoiKernel } from './aoi/kernel.ts';
import { crowdKernel } from './crowd/kernel.ts';
import { depthKernel } from './depth/kernel.ts';
import { pathKernel } from './path/kernel.ts';
import { quadtreeKernel } from './quadtree/kernel.ts';
import { instantiateLater } from './runtime/compile.ts';
import type { KernelExports, KernelLoader } from './runtime/kernel.ts';
import { sightKernel } from './sight/kernel.ts';
import type { KernelName } from './types.ts';

/** A `WebAssembly.Module`. The type is not named, because a project without the DOM's typings lacks it. */
export type CompiledModule = object;

/** A plain object or a module's namespace. A bare WASM module or a promise has no keys, and would pass for `{}`. */
function isRecord(value: unknown): boolean {
  return ['[object Object]', '[object Module]'].includes(describe(value));
}

function isKernel(module: WebAssembly.Module, { definition }: KernelLoader<KernelExports>): boolean {
  return WebAssembly.Module.exports(module).some(({ name }) => name === definition.signature);
}

async function load(loader: KernelLoader<KernelExports>, module: CompiledModule | undefined): Promise<void> {
  if (loader.isLoaded) return;
  const { name, embedded } = loader.definition;
  const instance = await instantiateLater(name, module ?? embedded, loader.imports());
  // Another call, or a first use, may have come in between, and objects may already live in that instance.
  if (!loader.isLoaded) loader.adopt(instance);
}

/**
 * Loads the kernels ahead of their first use, without blocking. It is needed only where the host will not compile
 * synchronously. Where it compiles no bytes at all, pass the modules that it made of `wayfield/wasm/<kernel>.wasm`;
 * then only those kernels are loaded. A kernel that is already loaded stays as it is.
 */
export async function init(modules: Partial<Record<KernelName, CompiledModule>> = {}): Promise<void> {
  const loaders = {
    quadtree: quadtreeKernel,
    path: pathKernel,
    depth: depthKernel,
    aoi: aoiKernel,
    sight: sightKernel,
    crowd: crowdKernel,
  };
  const kernels = Object.keys(loaders) as KernelName[];
  if (!isRecord(modules)) throw wrongType('init', 'modules', 'an object with a module per kernel', modules);
  const given = (Object.keys(modules) as KernelName[]).filter((kernel) => modules[kernel] !== undefined);
  for (const kernel of given) {
    checkChoice('init', 'each key of modules', kernel, kernels);
    const module = modules[kernel];
    if (!(module instanceof WebAssembly.Module && isKernel(module, loaders[kernel]))) {
      throw wrongType('init', `modules.${kernel}`, `the WebAssembly.Module of wayfield/wasm/${kernel}.wasm`, module);
    }
  }
  await Promise.all((given.length > 0 ? given : kernels).map((kernel) => load(loaders[kernel], modules[kernel])));
}
