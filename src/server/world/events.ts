import { Emitter } from '../../../common/emitter.ts';
import type { WorldEvents } from './types.ts';

export function createEvents<State>(): Emitter<WorldEvents<State>> {
  return new Emitter([
    'tick',
    'stepped',
    'join',
    'abandon',
    'disconnect',
    'reconnect',
    'leave',
    'cross',
    'arrive',
    'noRoute',
    'reach',
    'lose',
    'message',
    'error',
  ]);
}
