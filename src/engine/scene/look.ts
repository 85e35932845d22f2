import { checkOptionalFunction } from '../../../common/check.ts';
import { checkMethods } from '../check.ts';
import type { Look } from './types.ts';

export function checkLook(method: string, name: string, look: Look): void {
  checkMethods(method, name, look, 'boundsIn', 'draw');
  checkOptionalFunction(method, `${name}.covers`, look.covers);
}
