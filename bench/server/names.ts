import { OURS } from '../harness/row.ts';

// Contestants. Plain OURS follows routes.
export const STATE_VIEW = 'Colyseus StateView';
export const DIRECT = `${OURS}, direct moves`;

// Rows.
export const DUEL_TIME = 'replication time';
export const DUEL_BYTES = 'replication bytes';
export const SCALE_TIME = 'full server time';
export const SCALE_BYTES = 'full server bytes';
export const PLAY_TIME = 'real play time';
export const PLAY_BYTES = 'real play bytes';
export const PLAY_CLICKS = 'real play clicks';

// Heats.
export const MEDIAN_TICK = 'median tick';
export const SLOW_TICK = '99th percentile';
