import { describe, expect, it } from 'vitest';
import { SKIP_BROWSER } from '../support/browser.ts';
import { blocksOfMarkdown, blocksOfSource } from './blocks.ts';
import { runFaults } from './check.ts';
import { typeFaults } from './type-check.ts';

const block = (language, code, comment = '# Page') => blocksOfMarkdown(`${comment}\n~~~${language}\n${code}\n~~~`)[0];
const brief = ({ language, line, code }) => [language, line, code];

describe('finding blocks', () => {
  it('finds them whatever their tag, fence or indent', () => {
    const page = '```Bash\nls\n```\n\n~~~\na\n~~~\n\n    b\n\n- item\n  ```js title\n  c\n  ```\n';
    expect(blocksOfMarkdown(page).map(brief)).toEqual([
      ['sh', 2, 'ls\n'],
      ['', 6, 'a\n'],
      ['', 9, 'b\n'],
      ['js', 13, 'c\n'],
    ]);
  });

  it('finds them in TSDoc', () => {
    const source = 'f();\n/**\n * Does.\n * ```js\n * a();\n * ```\n */\n/**\n * @example\n * b();\n */';
    expect(blocksOfSource(source).map(({ language, line, code }) => [language, line, code.trim()])).toEqual([
      ['js', 5, 'a();'],
      ['ts', 10, 'b();'],
    ]);
  });

  it('gives a comment to the next block alone', () => {
    const blocks = blocksOfMarkdown('<!-- not run: slow -->\n\n```js\n```\n\n```js\n```');
    expect(blocks.map(({ whyNotRun }) => whyNotRun)).toEqual(['slow', undefined]);
  });
});

it('type-checks against the built typings, TypeScript strictly, and fails deprecated names', () => {
  const tree = "import { Quadtree } from 'wayfield';\nconst tree = new Quadtree();";
  const blocks = [
    block('js', `${tree}\ntree.get(1).minX;`),
    block('ts', `${tree}\ntree.get(1).minX;`),
    block('js', "tree.has('1');", `<!-- setup\n${tree}\n-->`),
    block('js', "import { Scene } from 'wayfield/engine';\nnew Scene().destroy();"),
    block(
      'ts',
      "import { WorldClient } from 'wayfield/client';\nnew WorldClient({ delay: 1, reconnect: { minDelay: 1 } });",
    ),
  ];
  const faults = typeFaults(blocks);
  expect(blocks.map((each) => faults.get(each))).toEqual([
    [],
    ["line 5: Object is possibly 'undefined'."],
    [expect.stringMatching(/^line 6: .*'string' is not assignable/)],
    ['line 4: destroy is deprecated'],
    ['line 4: delay is deprecated', 'line 4: minDelay is deprecated'],
  ]);
});

describe.each([
  ['in Node', '# Page', false],
  ['in a browser', '<!-- in a browser -->', SKIP_BROWSER],
])('running %s', (_, comment, skip) => {
  const run = (...lines) => runFaults(block('ts', lines.join('\n'), comment));

  it.skipIf(skip)('fails a wrong comment and a line that never runs, and nothing else', async () => {
    const faults = await run(
      "import { sortByDepth } from 'wayfield';",
      'console.log([...sortByDepth([3, 1, 2] as number[])]); // [1, 2, 0]',
      'console.log(Math.random());',
      "console.log({ x: 1 }, 'a // b'); // { x: 1 } a // b",
      'for (const n of [1, 2]) console.log(await n); // 1 2',
      'console.log(1, 2); // 12',
      'if (false) console.log(1); // 1',
    );
    expect(faults).toEqual(['line 8: prints "1 2", not "12"', 'line 9: prints "", not "1"']);
  });

  it.skipIf(skip)('fails a block that throws', async () => {
    const faults = await run("import { Octree } from 'wayfield';", 'new Octree();');
    expect(faults).toEqual([expect.stringContaining('Octree')]);
  });
});

it.each([
  ['sh', 'npm run --silent missing # npm run gone', undefined, 'there is no missing'],
  ['sh', 'node scripts/missing.mjs', undefined, 'there is no scripts/missing.mjs'],
  ['json', '{ a: 1 }', undefined, 'JSON'],
  ['text', 'two', "<!-- setup\nconsole.log('one');\n-->", 'the setup prints "one"'],
  ['text', 'two', undefined, 'nothing checks'],
  ['jsx', 'a();', undefined, 'nothing checks'],
])('fails the %s block %j', async (language, code, comment, fault) => {
  expect(await runFaults(block(language, code, comment))).toEqual([expect.stringContaining(fault)]);
});
