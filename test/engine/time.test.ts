import fc from 'fast-check';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { Events, Loop, Owner, Scheduler } from 'wayfield/engine';
import { forAll } from '../support/property.ts';

afterEach(() => vi.useRealTimers());

function recordedLoop() {
  const log = [];
  const loop = new Loop({
    stepRate: 50,
    input: () => log.push('input'),
    step: (seconds) => log.push(seconds),
    draw: (blend) => log.push(`draw ${blend.toFixed(2)}`),
  });
  const frame = (seconds: number) => {
    loop.advance(seconds);
    return log.splice(0);
  };
  return { loop, log, frame };
}

describe('the loop', () => {
  it('takes input, then whole steps, then draws between them', () => {
    const { frame } = recordedLoop();
    expect(frame(0.01)).toEqual(['input', 'draw 0.50']);
    expect(frame(0.035)).toEqual(['input', 0.02, 0.02, 'draw 0.25']);
  });

  it('does not spiral after a stall', () => {
    const { frame } = recordedLoop();
    expect([frame(3600).length, frame(0.02).length]).toEqual([7, 3]);
  });

  it('pauses without saving time up, and scales the number of steps', () => {
    const { loop, frame } = recordedLoop();
    loop.pause();
    expect(frame(0.1)).toEqual(['input', 'draw 0.00']);
    loop.resume();
    loop.timeScale = 2;
    expect(frame(0.02)).toEqual(['input', 0.02, 0.02, 'draw 0.00']);
    expect(() => Object.assign(loop, { timeScale: -1 })).toThrow('Loop.timeScale: timeScale must be');
  });

  it.each([true, false])(
    'runs by itself until stopped, and leaves nothing pending (animation frames: %s)',
    (hasFrames) => {
      vi.useFakeTimers();
      vi.stubGlobal(
        'requestAnimationFrame',
        hasFrames ? (onFrame) => setTimeout(() => onFrame(performance.now()), 7) : undefined,
      );
      vi.stubGlobal('cancelAnimationFrame', clearTimeout);
      const { loop, log } = recordedLoop();
      loop.start();
      loop.start();
      vi.advanceTimersByTime(1020);
      loop.stop();
      expect([log.filter((entry) => entry === 0.02).length, vi.getTimerCount()]).toEqual([50, 0]);
      vi.unstubAllGlobals();
    },
  );
});

describe('the scheduler', () => {
  it('runs per-frame, interval, counted and one-shot commands, and their completion callbacks', () => {
    const scheduler = new Scheduler();
    const log = [];
    scheduler.eachFrame((_, run) => log.push(`frame ${run}`), { times: 2, onDone: () => log.push('frames done') });
    scheduler.every(0.1, (_, run) => log.push(`tick ${run}`), { times: 2, onDone: () => log.push('ticks done') });
    scheduler.after(0.15, () => log.push('once'), { onDone: () => log.push('once done') });
    scheduler.after(0.01, () => log.push('never'), { onDone: () => log.push('never done') })();
    for (let frame = 0; frame < 12; frame++) {
      scheduler.advance(1 / 60);
      scheduler.runFrame(1 / 60);
    }
    expect(log).toEqual(['frame 1', 'frame 2', 'frames done', 'tick 1', 'once', 'once done', 'tick 2', 'ticks done']);
    expect([scheduler.size, scheduler.timerCount]).toEqual([0, 0]);
  });

  it('gives all commands of an interval one timer', () => {
    const scheduler = new Scheduler();
    for (let index = 0; index < 1000; index++) {
      scheduler.every(index % 2 ? 1 : 2, () => {});
      scheduler.advance(0.01);
    }
    expect([scheduler.size, scheduler.timerCount]).toEqual([1000, 2]);
  });

  it('agrees with a countdown per command, as owners pause, resume and drop', () => {
    const operation = fc.tuple(
      fc.constantFrom('add', 'add', 'advance', 'advance', 'pause', 'resume', 'drop', 'cancel'),
      fc.nat(2),
      fc.integer({ min: 1, max: 5 }),
    );
    forAll(fc.array(operation, { maxLength: 60, size: 'max' }), 300, (operations) => {
      const scheduler = new Scheduler();
      const owners = [new Owner(), new Owner(), new Owner()];
      const twins = [];
      for (const [name, index, amount] of operations) {
        const owner = owners[index];
        if (name === 'add') {
          const twin = {
            owner,
            interval: amount,
            left: amount,
            times: [1, 3, Infinity][amount % 3],
            expected: 0,
            actual: 0,
            cancel: undefined,
          };
          twin.cancel = scheduler.every(amount, () => twin.actual++, { owner, times: twin.times });
          twins.push(twin);
        } else if (name === 'advance') {
          scheduler.advance(amount);
          for (const twin of twins.filter((each) => !each.owner.isPaused)) {
            for (twin.left -= amount; twin.left <= 0 && twin.expected < twin.times; twin.left += twin.interval)
              twin.expected++;
          }
        } else if (name === 'cancel') {
          twins.at(-amount)?.cancel();
          Object.assign(twins.at(-amount) ?? {}, { times: 0 });
        } else {
          owner[name]();
          if (name === 'drop') for (const twin of twins) if (twin.owner === owner) twin.times = 0;
        }
        expect(twins.map(({ actual }) => actual)).toEqual(twins.map(({ expected }) => expected));
      }
      const live = twins.filter(({ expected, times }) => expected < times).length;
      expect([scheduler.size, owners.reduce((sum, owner) => sum + owner.holdingCount, 0)]).toEqual([live, live]);
    });
  });

  it('lets a command throw, cancel another, or schedule itself at once', () => {
    const errors = [];
    const scheduler = new Scheduler({ onError: (error) => errors.push(error) });
    const log = [];
    const again = () => log.push('again') && scheduler.after(0, again);
    scheduler.after(1, () => [cancel(), again(), JSON.parse('')]);
    const cancel = scheduler.after(1, () => log.push('cancelled'));
    scheduler.after(1, () => log.push('last'));
    scheduler.advance(1);
    scheduler.advance(0);
    expect([log, errors.length]).toEqual([['again', 'last', 'again'], 1]);
  });
});

it("an owner's listeners are paused, resumed and dropped with it, and a disposed one takes nothing", () => {
  const events = new Events<{ ping: [number]; error: [unknown] }>(['ping', 'error']);
  const owner = new Owner();
  const heard = [];
  events.on('ping', (value) => heard.push(value), { owner });
  ['pause', 'resume', 'dispose'].forEach((verb, index) => {
    owner[verb]();
    events.emit('ping', index);
  });
  expect(() => events.on('ping', () => {}, { owner })).toThrow('Events.on: the owner has been destroyed');
  expect([heard, events.hasListener('ping')]).toEqual([[1], false]);
});

it('runs that are made up keep their places among other commands', () => {
  const scheduler = new Scheduler();
  const log: string[] = [];
  scheduler.every(1, (_, run) => log.push(`a${run}`));
  scheduler.every(1.6, (_, run) => log.push(`b${run}`));
  scheduler.after(2.5, () => log.push('once'));
  scheduler.advance(4.9);
  expect(log.join(' ')).toBe('a1 b1 a2 once a3 b2 a4 b3');
});
