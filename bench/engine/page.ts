// The half of the engine's benchmark that runs in the browser.

import type { CaseResult } from '../harness/results.ts';
import { ADAPTERS, type EngineAdapter } from './adapters.ts';
import { type PlacedSprite, SCREEN, scatter } from './world.ts';

export interface Plan {
  counts: number[];
  /** The first third of them warm up. */
  rounds: number;
  framesPerSample: number;
}

/** Milliseconds per frame. */
export interface Times {
  whole: CaseResult[];
  script: CaseResult[];
}

/** How far the camera sways, in pixels. */
const SWAY = 16;

class TimedRenderer {
  readonly samples: Record<keyof Times, number>[] = [];
  readonly #context: CanvasRenderingContext2D;
  readonly #runFrame: (centreX: number) => void;

  constructor(
    readonly adapter: EngineAdapter,
    sprites: readonly PlacedSprite[],
  ) {
    const canvas = document.body.appendChild(Object.assign(document.createElement('canvas'), SCREEN));
    this.#context = canvas.getContext('2d') as CanvasRenderingContext2D;
    this.#runFrame = adapter.start(this.#context, sprites);
  }

  picture(): Uint8ClampedArray {
    this.#runFrame(SWAY);
    return this.#context.getImageData(0, 0, SCREEN.width, SCREEN.height).data;
  }

  takeSample(frames: number): void {
    const sample = { whole: 0, script: 0 };
    for (let frame = 0; frame < frames; frame++) {
      const began = performance.now();
      this.#runFrame(Math.round(SWAY * Math.sin(frame)));
      sample.script += (performance.now() - began) / frames;
      // A canvas only records its calls. Reading a pixel makes it paint them.
      this.#context.getImageData(0, 0, 1, 1);
      sample.whole += (performance.now() - began) / frames;
    }
    this.samples.push(sample);
  }

  median(kind: keyof Times): number {
    const times = this.samples.slice(Math.floor(this.samples.length / 3)).map((sample) => sample[kind]);
    return times.sort((a, b) => a - b)[times.length >> 1];
  }
}

function checkPictures([first, ...others]: readonly TimedRenderer[]): void {
  const expected = first.picture();
  for (const renderer of others) {
    if (renderer.picture().some((value, index) => value !== expected[index]))
      throw new Error(`${renderer.adapter.name} and ${first.adapter.name} drew different pictures`);
  }
}

/** Checks that the implementations draw the same pixels, and then times all of them at all sizes in turns. */
export async function measure({ counts, rounds, framesPerSample }: Plan): Promise<Times> {
  const cases = counts.map((count) => {
    const sprites = scatter(count);
    const renderers = ADAPTERS.map((adapter) => new TimedRenderer(adapter, sprites));
    checkPictures(renderers);
    return { label: `${count.toLocaleString('en-US')} nodes`, renderers };
  });
  const order = cases.flatMap(({ renderers }) => renderers);
  for (let round = 0; round < rounds; round++) {
    for (const renderer of order.reverse()) renderer.takeSample(framesPerSample);
    await new Promise((resolve) => setTimeout(resolve));
  }
  const resultsOf = (kind: keyof Times): CaseResult[] =>
    cases.map(({ label, renderers }) => ({
      label,
      scores: renderers.map((renderer) => ({
        name: renderer.adapter.name,
        role: renderer.adapter.role,
        value: renderer.median(kind),
      })),
    }));
  return { whole: resultsOf('whole'), script: resultsOf('script') };
}
