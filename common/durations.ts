import { checkDistance, wrongType } from './check.ts';

/** For a deprecated duration, and the one that replaces it, whose name has `Ms` added. */
export function checkOneName(method: string, oldName: string, oldValue: unknown, value: unknown, prefix = ''): void {
  if (value !== undefined && oldValue !== undefined) {
    throw wrongType(method, prefix + oldName, `left out when its new name, ${oldName}Ms, is given`, oldValue);
  }
}

/**
 * Reads a duration in milliseconds whose name ends in `Ms`, or else its deprecated name without that suffix. An error
 * names the option as it was given, after `prefix`.
 */
export function readMilliseconds<Name extends string>(
  method: string,
  options: Partial<Record<NoInfer<Name | `${Name}Ms`>, number>>,
  name: `${Name}Ms`,
  max = Infinity,
  prefix = '',
): number | undefined {
  const oldName = name.slice(0, -'Ms'.length) as Name;
  const [value, oldValue] = [options[name], options[oldName]];
  checkOneName(method, oldName, oldValue, value, prefix);
  const given = value === undefined ? oldValue : value;
  if (given !== undefined) checkDistance(method, prefix + (value === undefined ? oldName : name), given, max);
  return given;
}
