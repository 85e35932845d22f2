import ts from 'typescript';
import { expect, it } from 'vitest';

it.each([
  ['bodies, replies, stored values and kinds of asset', 'test/engine/modules/typed.ts'],
  ['scenes, nodes, cameras and their subclasses', 'test/engine/typed-scene.ts'],
])('types %s', (_, path) => {
  const { config } = ts.readConfigFile('tsconfig.json', ts.sys.readFile);
  const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, process.cwd());
  const program = ts.createProgram([path], { ...options, pathsBasePath: process.cwd() });
  const problems = program.getSemanticDiagnostics(program.getSourceFile(path));
  expect(problems.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, '\n'))).toEqual([]);
});
