import { checkChoice, checkOptionalFunction, checkOptions, checkText, wrongType } from '../../common/check.ts';
import { readMilliseconds } from '../../common/durations.ts';
import { toJsonText } from '../protocol/world/json.ts';
import type { Backoff, RetryOptions } from './dialer.ts';
import { MAX_DELAY_MS } from './remote-entity.ts';
import { type Transport, webSocketTransport } from './transport.ts';
import type { ClientOptions, PredictionOptions } from './types.ts';

/** A client's options, checked and with their defaults. */
export interface Settings {
  transport: Transport;
  joinJson: string;
  retry: Backoff | undefined;
  timeoutMs: number;
  delayMs: number;
  leaves: 'received' | 'drawn';
  adaptsDelay: boolean;
  prediction: PredictionOptions | undefined;
  now(): number;
}

const MAX_PAUSE_MS = 3_600_000;

function readRetry(method: string, reconnect: boolean | RetryOptions): Settings['retry'] {
  if (reconnect === false) return undefined;
  if (reconnect !== true) checkOptions(method, reconnect, 'reconnect');
  const given = reconnect === true ? {} : reconnect;
  return {
    minDelayMs: readMilliseconds(method, given, 'minDelayMs', MAX_PAUSE_MS, 'reconnect.') ?? 250,
    maxDelayMs: readMilliseconds(method, given, 'maxDelayMs', MAX_PAUSE_MS, 'reconnect.') ?? 5000,
  };
}

function readPrediction(method: string, prediction: PredictionOptions | undefined): Settings['prediction'] {
  if (prediction === undefined) return undefined;
  checkOptions(method, prediction, 'prediction');
  const { PathGrid, heightAt } = prediction;
  if (typeof PathGrid?.prototype?.slide !== 'function') {
    throw wrongType(method, 'PathGrid', 'the class from wayfield', PathGrid);
  }
  checkOptionalFunction(method, 'heightAt', heightAt);
  return { PathGrid, heightAt };
}

export function readSettings(method: string, options: ClientOptions): Settings {
  checkOptions(method, options);
  const { url, transport, join, reconnect = true, leaves = 'received', now = () => performance.now() } = options;
  checkOptionalFunction(method, 'transport', transport);
  if (!transport) checkText(method, 'url', url as string);
  else if (url !== undefined) throw wrongType(method, 'url', 'left out when there is a transport', url);
  const timeoutMs = readMilliseconds(method, options, 'timeoutMs') ?? 10_000;
  const delayMs = readMilliseconds(method, options, 'delayMs', MAX_DELAY_MS);
  checkChoice(method, 'leaves', leaves, ['received', 'drawn']);
  checkOptionalFunction(method, 'now', now);
  return {
    transport: transport ?? webSocketTransport(url as string),
    joinJson: toJsonText(method, 'join', join),
    retry: readRetry(method, reconnect),
    timeoutMs,
    delayMs: delayMs ?? 25,
    leaves,
    adaptsDelay: delayMs === undefined,
    prediction: readPrediction(method, options.prediction),
    now,
  };
}
