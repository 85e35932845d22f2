import { checkAmount } from '../check.ts';
import type { Owned, Owner } from '../owner.ts';

/** Options of `Mixer.play`. The sound pauses, resumes and stops with its owner. */
export interface PlayOptions extends Owned {
  /** From 0 to 1. Default 1. */
  volume?: number;
  /** True plays it until it is stopped. */
  loop?: boolean;
  /** Its speed, which changes its pitch too. Default 1. */
  rate?: number;
  /** Is called when it has played to its end, unless it was stopped. */
  onDone?(): void;
}

/** A sound that is playing, or was. */
export interface Playback {
  /** From 0 to 1. */
  volume: number;
  /** False once it has ended or been stopped. A paused sound still counts as playing. */
  readonly isPlaying: boolean;
  /** A second call does nothing. */
  stop(): void;
}

type Settings = Required<Omit<PlayOptions, 'owner'>>;

/** Web Audio cannot pause one source, so a pause ends it, and another starts where it was. */
export function startPlayback(output: AudioNode, sound: AudioBuffer, settings: Settings, owners: Owner[]): Playback {
  const { context } = output;
  const { loop, rate, onDone } = settings;
  let { volume } = settings;
  const gain = new GainNode(context, { gain: volume });
  let source: AudioBufferSourceNode | undefined;
  let isPlaying = true;
  /** In seconds of the sound, at the context's time `startedAt`. */
  let position = 0;
  let startedAt = 0;

  function pause(): void {
    if (!source) return;
    position += (context.currentTime - startedAt) * rate;
    source.onended = null;
    source.stop();
    source = undefined;
  }

  function resume(): void {
    if (source || owners.some(({ isPaused }) => isPaused)) return;
    source = new AudioBufferSourceNode(context, { buffer: sound, loop, playbackRate: rate });
    source.onended = () => {
      stop();
      onDone();
    };
    source.connect(gain);
    startedAt = context.currentTime;
    source.start(0, loop ? position % sound.duration : position);
  }

  function stop(): void {
    isPlaying = false;
    pause();
    gain.disconnect();
    for (const unregister of unregisterCalls) unregister();
  }

  const unregisterCalls = owners.map((owner) => owner.hold({ release: stop, pause, resume }));
  gain.connect(output);
  resume();
  return {
    get volume() {
      return volume;
    },
    set volume(value) {
      checkAmount('Playback.volume', 'volume', value, 0, 1);
      gain.gain.value = volume = value;
    },
    get isPlaying() {
      return isPlaying;
    },
    stop,
  };
}
