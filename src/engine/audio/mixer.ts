import { checkBoolean, checkOptionalFunction, checkOptions, wrongType } from '../../../common/check.ts';
import type { AssetLoader } from '../assets/types.ts';
import { checkAmount, checkNotDisposed } from '../check.ts';
import { Owner, readOwner, TEAR_DOWN } from '../owner.ts';
import { type Playback, type PlayOptions, startPlayback } from './playback.ts';

/** Options of a mixer. */
export interface MixerOptions {
  /** Of all its sounds, from 0 to 1. Default 1. */
  volume?: number;
}

/** Browsers differ in which of these lets audio start. */
const GESTURES = ['pointerdown', 'pointerup', 'touchend', 'keydown'];
const MAX_RATE = 16;

/**
 * Loads and plays sounds through Web Audio. It owns what it plays, so `pause`, `resume` and `drop` act on all of that.
 * `dispose` also releases the audio device.
 */
export class Mixer extends Owner {
  /** Give it to `Assets.define`. It decodes any format that the browser does, and needs no gesture. */
  readonly loader: AssetLoader<AudioBuffer> = {
    load: async ({ read }) => {
      const { context } = this.#open('Mixer.loader');
      return context.decodeAudioData((await read()).slice().buffer);
    },
  };
  #volume: number;
  #audio: { context: AudioContext; output: GainNode } | undefined;

  constructor(options: MixerOptions = {}) {
    super();
    checkOptions('new Mixer', options);
    const { volume = 1 } = options;
    checkAmount('new Mixer', 'volume', volume, 0, 1);
    this.#volume = volume;
  }

  /** Of all its sounds, from 0 to 1. */
  get volume(): number {
    return this.#volume;
  }

  set volume(volume: number) {
    checkAmount('Mixer.volume', 'volume', volume, 0, 1);
    checkNotDisposed('Mixer.volume', 'mixer', this.isDisposed);
    this.#volume = volume;
    if (this.#audio) this.#audio.output.gain.value = volume;
  }

  /** Whether the browser is waiting for the player's first click, tap or key before it lets the page make a sound. */
  get isBlocked(): boolean {
    return this.#audio?.context.state !== 'running' && globalThis.navigator?.userActivation?.hasBeenActive === false;
  }

  /** While audio is blocked, a loop waits for the first gesture. Any other sound is dropped, since it would come late. */
  play(sound: AudioBuffer, options: PlayOptions = {}): Playback {
    const method = 'Mixer.play';
    if (typeof AudioBuffer !== 'function' || !(sound instanceof AudioBuffer))
      throw wrongType(method, 'sound', 'an AudioBuffer', sound);
    const owner = readOwner(method, options);
    const { volume = 1, loop = false, rate = 1, onDone = () => {} } = options;
    checkAmount(method, 'volume', volume, 0, 1);
    checkBoolean(method, 'loop', loop);
    checkAmount(method, 'rate', rate, 1 / MAX_RATE, MAX_RATE);
    checkOptionalFunction(method, 'onDone', onDone);
    const { output } = this.#open(method);
    const playback = startPlayback(output, sound, { volume, loop, rate, onDone }, owner ? [this, owner] : [this]);
    if (this.isBlocked && !loop) playback.stop();
    return playback;
  }

  /** Stops every sound, and releases the audio device. A second call does nothing. */
  protected override [TEAR_DOWN](): void {
    super[TEAR_DOWN]();
    if (!this.#audio) return;
    for (const gesture of GESTURES) removeEventListener(gesture, this.#unblock, true);
    void this.#audio.context.close();
    this.#audio = undefined;
  }

  #open(method: string): { context: AudioContext; output: GainNode } {
    checkNotDisposed(method, 'mixer', this.isDisposed);
    if (this.#audio) return this.#audio;
    if (typeof AudioContext !== 'function') throw new Error(`${method}: there is no Web Audio here`);
    const context = new AudioContext();
    const output = new GainNode(context, { gain: this.#volume });
    output.connect(context.destination);
    // They stay, since a phone blocks audio again after a call.
    for (const gesture of GESTURES) addEventListener(gesture, this.#unblock, true);
    this.#audio = { context, output };
    return this.#audio;
  }

  readonly #unblock = (): void => {
    const context = this.#audio?.context;
    // If the browser rejects it, the next gesture tries again.
    if (context?.state !== 'running') context?.resume().catch(() => {});
  };
}
