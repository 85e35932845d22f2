import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseMovingAiMap, parseMovingAiScenarios } from 'wayfield/maps';
import { DATA, movingAiMapFiles, readData } from '../support/data.ts';
import { forAll } from '../support/property.ts';

const MAP = 'type octile\nheight 2\nwidth 4\nmap\n.G@O\nTWS.\n';
const PARSED_MAP = { width: 4, height: 2, costs: Uint8Array.of(1, 1, 0, 0, 0, 0, 1, 1) };

const SCENARIOS = 'version 1\n0\tmaps/a.map\t40\t20\t1\t2\t3\t4\t2.82843\n7\tmaps/a.map\t40\t20\t39\t0\t9\t0\t30\n';
const PARSED_SCENARIOS = [
  { start: { x: 1, y: 2 }, goal: { x: 3, y: 4 }, length: 2.82843 },
  { start: { x: 39, y: 0 }, goal: { x: 9, y: 0 }, length: 30 },
];

const SPELLINGS: Record<string, (text: string) => string> = {
  'as published': (text) => text,
  'with CRLF': (text) => text.replaceAll('\n', '\r\n'),
  'with CR': (text) => text.replaceAll('\n', '\r'),
  'with a byte-order mark': (text) => `\ufeff${text}`,
  'with blank lines': (text) => `\n${text.replaceAll('\n', '\n \t\n\n')}`,
  'with no last newline': (text) => text.trimEnd(),
  'with tabs': (text) => text.replaceAll(' ', '\t'),
  'with runs of spaces': (text) => text.replace(/[ \t]/g, '   '),
  'with space around lines': (text) => text.replaceAll('\n', ' \t\n  '),
  'in upper case': (text) => text.toUpperCase(),
};

/** Texts that differ from `text` by a few insertions and deletions. */
function damaged(text: string) {
  const insertion = fc.constantFrom('', '\n', '\r', ' ', '\0', '.', '@', '0', '9', '-', 'e', '😀', '9'.repeat(20));
  const edit = fc.tuple(fc.nat(text.length), fc.nat(6), insertion);
  return fc
    .array(edit, { minLength: 1, maxLength: 3 })
    .map((edits) => edits.reduce((sum, [at, cut, added]) => sum.slice(0, at) + added + sum.slice(at + cut), text));
}

/** Returns undefined if the text is rejected, after checking that the error is one line and names a line of the text. */
function parseOrRefuse<T>(parse: (text: string) => T, text: string): T | undefined {
  try {
    return parse(text);
  } catch (error) {
    expect(error).toBeInstanceOf(RangeError);
    const line = Number(error.message.match(/^parseMovingAi\w+: line (\d+): .+$/)?.[1]);
    expect(line).toBeGreaterThan(0);
    expect(line).toBeLessThanOrEqual(text.split(/\r\n?|\n/).length);
    return undefined;
  }
}

describe('parseMovingAiMap', () => {
  it.each(Object.entries(SPELLINGS))('reads a map %s', (_, spell) => {
    expect(parseMovingAiMap(spell(MAP))).toEqual(PARSED_MAP);
  });

  it.each([
    ['an empty text', '', 'line 1: expected "type octile", got the end of the text'],
    ['another type', MAP.replace('octile', 'hex'), 'line 1: expected "type octile", got "type hex"'],
    ['a scenario file', SCENARIOS, 'line 1: expected "type octile", got "version 1"'],
    ['a height of 0', MAP.replace('height 2', 'height 0'), 'line 2: expected "height" and a positive integer'],
    ['a fractional width', MAP.replace('width 4', 'width 4.5'), 'line 3: expected "width" and a positive integer'],
    ['no "map" line', MAP.replace('map\n', ''), 'line 4: expected "map", got ".G@O"'],
    ['a short row', MAP.replace('TWS.', 'TWS'), 'line 6: the row has 3 tiles, but the width is 4'],
    ['a long row', MAP.replace('.G@O', '.G@O.'), 'line 5: the row has 5 tiles, but the width is 4'],
    ['an unknown tile', MAP.replace('@', '#'), 'line 5: expected one of . G S @ O T W in column 3, got "#"'],
    ['a missing row', MAP.replace('\nTWS.\n', ''), 'line 5: expected row 2 of 2, got the end of the text'],
    ['an extra row', `${MAP}....\n`, 'line 7: there are more rows than the height of 2'],
    ['a size that no memory holds', MAP.replace(/\d/g, '999999999'), 'line 5: the row has 4 tiles'],
    ['UTF-16 read as UTF-8', Buffer.from(`\n${MAP}`, 'utf16le').toString(), 'line 2: the text holds NUL characters'],
  ])('rejects %s', (_, text, message) => {
    expect(() => parseMovingAiMap(text)).toThrow(RangeError);
    expect(() => parseMovingAiMap(text)).toThrow(`parseMovingAiMap: ${message}`);
  });

  it('numbers lines as an editor does, blank ones included', () => {
    const text = MAP.replace('TWS.', '\n\nTWS').replaceAll('\n', '\r\n');
    expect(() => parseMovingAiMap(text)).toThrow('line 8:');
  });

  it('reads back any map that is written', () => {
    const rows = fc.integer({ min: 1, max: 12 }).chain((width) => {
      const row = fc.string({ unit: fc.constantFrom(...'.GS@OTW'), minLength: width, maxLength: width });
      return fc.array(row, { minLength: 1 });
    });
    forAll(rows, 100, (rows) => {
      const [width, height] = [rows[0].length, rows.length];
      const text = ['type octile', `height ${height}`, `width ${width}`, 'map', ...rows].join('\n');
      const costs = Uint8Array.from(rows.join(''), (tile) => +'.GS'.includes(tile));
      expect(parseMovingAiMap(text)).toEqual({ width, height, costs });
    });
  });

  it('gives a whole map or names a line, however the text is damaged', () => {
    forAll(damaged(MAP), 2000, (text) => {
      const map = parseOrRefuse(parseMovingAiMap, text);
      if (map) expect(map.costs).toHaveLength(map.width * map.height);
    });
  });
});

describe('parseMovingAiScenarios', () => {
  it.each(Object.entries(SPELLINGS))('reads scenarios %s', (_, spell) => {
    expect(parseMovingAiScenarios(spell(SCENARIOS))).toEqual(PARSED_SCENARIOS);
  });

  it('reads "version 1.0", and a name with spaces and numbers', () => {
    const text = SCENARIOS.replace('version 1', 'version 1.0').replaceAll('maps/a', 'my maps/level 2 b');
    expect(parseMovingAiScenarios(text)).toEqual(PARSED_SCENARIOS);
  });

  it('reads a file with no scenarios', () => {
    expect(parseMovingAiScenarios('version 1\n')).toEqual([]);
  });

  it.each([
    ['no header', SCENARIOS.replace('version 1\n', ''), 'line 1: expected "version 1"'],
    ['another version', SCENARIOS.replace('version 1', 'version 2'), 'line 1: expected "version 1", got "version 2"'],
    ['a missing field', SCENARIOS.replace('\t30', ''), 'line 3: expected 9 fields, got 8'],
    ['an extra field', SCENARIOS.replace('\t30', '\t30\t5'), 'line 3: expected 9 fields, got 10'],
    ['two lines run together', SCENARIOS.replace('\n7', '\t7'), 'line 2: expected 9 fields, got 18'],
    ['a negative coordinate', SCENARIOS.replace('39', '-1'), `line 3: expected a number for the start's x, got "-1"`],
    ['a decimal comma', SCENARIOS.replace('2.8', '2,8'), 'line 2: expected a number for the length, got "2,82843"'],
  ])('rejects %s', (_, text, message) => {
    expect(() => parseMovingAiScenarios(text)).toThrow(RangeError);
    expect(() => parseMovingAiScenarios(text)).toThrow(`parseMovingAiScenarios: ${message}`);
  });

  it('gives sound numbers or names a line, however the text is damaged', () => {
    forAll(damaged(SCENARIOS), 2000, (text) => {
      for (const { start, goal, length } of parseOrRefuse(parseMovingAiScenarios, text) ?? []) {
        expect([start.x, start.y, goal.x, goal.y].every(Number.isSafeInteger)).toBe(true);
        expect(length >= 0 && length < Infinity).toBe(true);
      }
    });
  });
});

it.each([parseMovingAiMap, parseMovingAiScenarios])('$name rejects bytes in place of a string', (parse) => {
  const error = new TypeError(`${parse.name}: text must be a string, got [object Uint8Array]`);
  expect(() => parse(Buffer.from(MAP) as never)).toThrow(error);
});

describe.skipIf(!DATA)('the published files', () => {
  it.each(movingAiMapFiles())('%s has every scenario, and each starts and ends on an open tile', (file) => {
    const { width, costs } = parseMovingAiMap(readData('movingai', file));
    const text = readData('movingai', `${file}.scen`);
    const scenarios = parseMovingAiScenarios(text);
    expect(scenarios).toHaveLength(text.match(/\.map\s/g).length);
    const ends = scenarios.flatMap(({ start, goal }) => [start, goal]);
    expect(ends.filter(({ x, y }) => costs[y * width + x] !== 1)).toEqual([]);
  });
});
