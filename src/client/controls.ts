// How the player's commands to move reach the server: as numbered inputs while the client predicts, and otherwise as
// plain commands. The grid's class comes from the game, so a client that does not predict loads no kernel.

import type { PathGrid, Point, RouteOptions } from '../../bindings/index.ts';
import { isSamePoint } from '../movement/order.ts';
import { isZero, limitDirection } from '../movement/steering.ts';
import { MalformedMessage } from '../protocol/world/bytes.ts';
import type { Command } from '../protocol/world/commands.ts';
import { type PredictionRecord, type SelfReport, STEER_SECONDS, type UnitRules } from '../protocol/world/prediction.ts';
import { GridCopy } from './grid-copy.ts';
import { type Order, Predictor } from './predictor.ts';
import type { Replica } from './remote-entity.ts';
import type { Settings } from './settings.ts';
import type { Announcement } from './view.ts';

/** Only frames renew a direction, so a hidden tab stops the player. */
const RENEW_MS = (1000 * STEER_SECONDS) / 4;
const NONE: Point = { x: 0, y: 0 };

export interface ControlsHost<State> {
  isOpen(): boolean;
  self(): Replica<State> | undefined;
  tickRate(): number;
  send(command: Command<string>): boolean;
  corrected(distance: number): void;
  report(error: unknown): void;
}

export class Controls<State> {
  readonly #settings: Settings;
  readonly #host: ControlsHost<State>;
  #direction = NONE;
  /** The last plain `steer` that the server may still hold. */
  #sent = { direction: NONE, at: 0 };
  #copy: GridCopy | undefined;
  #unit: { canSteer: boolean; options: RouteOptions } | undefined;
  #predictor: Predictor | undefined;
  #isTeleported = false;

  constructor(settings: Settings, host: ControlsHost<State>) {
    this.#settings = settings;
    this.#host = host;
  }

  get grid(): PathGrid | undefined {
    return this.#predictor?.replay.rules.grid;
  }

  steer({ x, y }: Point): boolean {
    const limited = limitDirection({ x, y });
    // A float32 is half as long on the wire.
    this.#change({ x: Math.fround(limited.x), y: Math.fround(limited.y) }, undefined);
    return this.#host.isOpen();
  }

  order(order: Order): boolean {
    const { action, x, y } = order;
    this.#change(NONE, order);
    if (this.#predictor) return this.#host.isOpen();
    return this.#host.send(action === 'go' ? { type: 'go', x, y } : { type: 'stop' });
  }

  /** Call it in each frame, before the view is moved. */
  update(): void {
    if (!this.#predictor && isZero(this.#direction)) return;
    this.#change(this.#direction, undefined);
  }

  /** Forgets the world, on a welcome or at the end. The direction stays, since the player still holds its keys. */
  reset(): void {
    this.#copy?.grid.dispose();
    this.#copy = this.#unit = this.#predictor = undefined;
    this.#sent.direction = NONE;
  }

  close(): void {
    this.reset();
    this.#direction = NONE;
  }

  /** Call it once a welcome has opened the client. */
  requestPrediction(): void {
    if (this.#settings.prediction) this.#host.send({ type: 'predict' });
  }

  noteTeleport(): void {
    this.#isTeleported = true;
  }

  apply(tick: number, record: PredictionRecord): Announcement | undefined {
    const { prediction } = this.#settings;
    if (!prediction) throw new MalformedMessage(`a ${record.type} record was not asked for`);
    if (record.type === 'noPrediction') {
      return () =>
        this.#host.report(new Error('WorldClient: cannot predict, because the World lacks `prediction: true`'));
    }
    if (record.type === 'grid') {
      const { width, height, diagonals, diagonalCost } = record;
      if (this.#copy) throw new MalformedMessage('a second grid came without a welcome');
      this.#copy = new GridCopy(new prediction.PathGrid(width, height, { diagonals, diagonalCost }));
      return undefined;
    }
    if (!this.#copy) throw new MalformedMessage(`a ${record.type} record came before the grid`);
    if (record.type === 'self') return this.#reconcile(this.#copy.grid, record, tick);
    if (record.type === 'chunk') this.#copy.apply(record);
    else this.#applyRules(this.#copy.grid, record.rules);
    this.#predictor?.replay.forgetPlans();
    return undefined;
  }

  #applyRules(grid: PathGrid, { canSteer, routes, profile: profileOptions }: UnitRules): void {
    const former = this.#unit?.options.profile;
    const profile = profileOptions && grid.createProfile(profileOptions);
    const options = { ...routes, profile, heightAt: this.#settings.prediction?.heightAt };
    this.#unit = { canSteer, options };
    const replay = this.#predictor?.replay;
    if (replay) replay.rules = { ...replay.rules, options };
    former?.dispose();
  }

  #reconcile(grid: PathGrid, report: SelfReport, tick: number): Announcement | undefined {
    const host = this.#host;
    const self = host.self();
    if (!self || !this.#unit) throw new MalformedMessage('a self record came before the entity or its rules');
    const now = this.#settings.now();
    const rules = { grid, options: this.#unit.options, speed: report.speed, tickRate: host.tickRate() };
    const isFirst = !this.#predictor;
    const predictor = this.#predictor ?? new Predictor(rules, self, now);
    this.#predictor = predictor;
    if (isFirst) self.setPrediction((out) => predictor.draw(this.#settings.now(), out));
    const error = predictor.reconcile(now, rules, report, self.route, this.#isTeleported);
    // The teleport's listeners must find the entity at its new place.
    if (this.#isTeleported) self.update(tick);
    this.#isTeleported = false;
    return error > 0 && !isFirst ? () => host.corrected(error) : undefined;
  }

  #change(direction: Point, order: Order | undefined): void {
    const now = this.#settings.now();
    const predictor = this.#predictor;
    const isOpen = this.#host.isOpen();
    const canSteer = isOpen && this.#unit?.canSteer;
    predictor?.run(now, canSteer ? this.#direction : NONE);
    this.#direction = direction;
    if (!isOpen) return;
    predictor?.command(now, canSteer ? direction : NONE, order);
    // Sending comes last, because a failure may close the client and free the grid.
    this.#sendSteerCommand(predictor ? NONE : direction, now);
    for (const input of predictor?.outbox.splice(0) ?? []) this.#host.send({ type: 'input', ...input });
  }

  #sendSteerCommand(direction: Point, now: number): void {
    const sent = this.#sent;
    if (isSamePoint(direction, sent.direction) && (isZero(direction) || now - sent.at < RENEW_MS)) return;
    this.#sent = { direction, at: now };
    this.#host.send({ type: 'steer', ...direction });
  }
}
