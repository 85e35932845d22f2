import { DEFAULT_SIZE, formatSize, SIZES, TOPICS } from './catalogue.ts';
import { Chart } from './chart.ts';
import { find, stamp } from './dom.ts';
import { JobQueue } from './job-queue.ts';

const button = find(document, '#run');
const status = find(document, '#status');
const progressBar = find<HTMLProgressElement>(document, 'progress');
const queue = new JobQueue(draw);
const charts = TOPICS.map((topic) => new Chart(topic, find(document, '#charts'), runMissing));

const linkedItems = Number(new URLSearchParams(location.search).get('size'));
let chosenSize = SIZES.find(({ items }) => items === linkedItems) ?? DEFAULT_SIZE;

/** The chosen size goes first, to fill the bars. The smaller ones then show where the lead changes hands. */
function runMissing(): void {
  const sizes = SIZES.filter(({ items }) => items <= chosenSize.items).reverse();
  queue.run(sizes.flatMap((size) => charts.map((chart) => chart.jobAt(size))));
}

function draw(): void {
  const { done, total } = queue.progress;
  for (const chart of charts) chart.draw(queue, chosenSize);
  progressBar.max = total;
  progressBar.value = done;
  button.textContent = queue.current ? 'Stop' : 'Run again';
  find(document, '#current-case').textContent = describeCurrentCase();
  // A screen reader speaks every write to the status, even of the same words.
  const state = describeState();
  if (status.textContent !== state) status.textContent = state;
}

function describeState(): string {
  if (queue.failure) return `Failed: ${queue.failure}`;
  if (queue.current) return 'Timing…';
  const { done, total } = queue.progress;
  return done < total ? `Stopped after ${done} of ${total} cases.` : 'Done. All implementations gave the same answers.';
}

function describeCurrentCase(): string {
  const { current } = queue;
  const topic = TOPICS.find(({ kernel }) => kernel === current?.kernel);
  return current && topic ? `${topic.title}, ${formatSize(topic, current.size)} ${topic.noun}` : '';
}

for (const size of SIZES) {
  const choice = stamp('size', find(document, '#sizes'));
  find(choice, 'strong').textContent = size.items.toLocaleString('en-US');
  find(choice, 'small').textContent = `${size.mapSide}×${size.mapSide}`;
  const radio = find<HTMLInputElement>(choice, 'input');
  radio.checked = size === chosenSize;
  radio.addEventListener('change', () => {
    chosenSize = size;
    history.replaceState(null, '', `?size=${size.items}`);
    runMissing();
  });
}

button.addEventListener('click', () => {
  if (queue.current) {
    queue.stop();
  } else {
    queue.forgetResults();
    runMissing();
  }
});

find(document, '#coarse-clock').hidden = crossOriginIsolated;
runMissing();
