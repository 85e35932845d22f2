// One kernel's card: three bars at the chosen size, and the winner at every size.

import { formatTime } from '../../bench/harness/report.ts';
import { formatSize, SIZES, type Size, type Topic } from './catalogue.ts';
import { find, stamp } from './dom.ts';
import type { JobQueue } from './job-queue.ts';
import type { CaseResult, Job } from './measure.ts';
import { verdictOf } from './verdict.ts';

const WINNER_NAMES = { wasm: 'WASM', js: 'JS', tie: 'Tie' };
const NO_FIGURE = '–';

export class Chart {
  readonly #card: HTMLElement;
  readonly #picker: HTMLSelectElement;
  readonly #cells: HTMLElement[];

  constructor(
    readonly topic: Topic,
    parent: Element,
    onPick: () => void,
  ) {
    this.#card = stamp('chart', parent);
    this.#card.setAttribute('aria-label', topic.title);
    this.#write('h2', topic.title);
    this.#picker = find(this.#card, 'select');
    this.#picker.setAttribute('aria-label', `${topic.title} workload`);
    this.#picker.append(...topic.workloads.map(({ title }) => new Option(title)));
    this.#picker.addEventListener('change', onPick);
    this.#cells = SIZES.map((size) => {
      const cell = stamp('winner', find(this.#card, '.winners'));
      find(cell, '.size').textContent = formatSize(topic, size);
      return cell;
    });
  }

  jobAt(size: Size): Job {
    return { kernel: this.topic.kernel, workload: this.topic.workloads[this.#picker.selectedIndex], size };
  }

  draw(queue: JobQueue, size: Size): void {
    const job = this.jobAt(size);
    const result = queue.resultOf(job);
    const verdict = result && verdictOf(result);
    this.#write('.scale', `${formatSize(this.topic, size)} ${this.topic.noun}.`);
    this.#write('.detail', job.workload.detail);
    this.#write('.peer .name', job.workload.peer);
    this.#write('.rival .name', result?.rival.name ?? 'tuned JS');
    this.#write('.verdict', verdict?.sentence ?? (queue.current ? 'Waiting to be timed…' : 'Not measured.'));
    find(this.#card, '.verdict').dataset.winner = verdict?.winner ?? '';
    this.#drawBars(result);
    SIZES.forEach((each, i) => {
      drawWinner(this.#cells[i], queue.resultOf(this.jobAt(each)));
      this.#cells[i].setAttribute('aria-current', String(each === size));
    });
  }

  #drawBars(result: CaseResult | undefined): void {
    const longest = result ? Math.max(result.peer?.value ?? 0, result.rival.value, result.ours.value) : 0;
    for (const role of ['peer', 'rival', 'ours'] as const) {
      const score = result?.[role];
      const absence = result ? 'left out: too slow' : NO_FIGURE;
      this.#write(`.${role} .time`, score ? formatTime(score.value) : absence);
      find(this.#card, `.${role} .bar`).style.width = score ? `max(3px, ${(100 * score.value) / longest}%)` : '0';
    }
  }

  #write(selector: string, text: string): void {
    find(this.#card, selector).textContent = text;
  }
}

function drawWinner(cell: HTMLElement, result: CaseResult | undefined): void {
  const verdict = result && verdictOf(result);
  cell.dataset.winner = verdict?.winner ?? '';
  find(cell, 'strong').textContent = verdict ? WINNER_NAMES[verdict.winner] : NO_FIGURE;
  find(cell, '.lead').textContent = verdict && verdict.winner !== 'tie' ? verdict.lead : '';
}
