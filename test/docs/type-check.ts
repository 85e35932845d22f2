// Type-checks blocks as a user's modules, in which `wayfield` is the built package.

import { resolve } from 'node:path';
import ts from 'typescript';
import type { Block } from './blocks.ts';

const OPTIONS: ts.CompilerOptions = {
  module: ts.ModuleKind.NodeNext,
  target: ts.ScriptTarget.ES2022,
  types: ['node'],
  checkJs: true,
  skipLibCheck: true,
  noEmit: true,
};

/** The uses of deprecated names, which an editor strikes out. The compiler does not count them as errors. */
function deprecatedUses(checker: ts.TypeChecker, file: ts.SourceFile): { start: number; messageText: string }[] {
  // One deprecated overload, as the DOM has many, does not count.
  const isDeprecated = (symbol?: ts.Symbol) =>
    symbol?.declarations?.length && symbol.declarations.every((each) => ts.getJSDocDeprecatedTag(each));
  const uses = [];
  const visit = (node: ts.Node): void => {
    if (ts.isIdentifier(node)) {
      const literal = node.parent.parent;
      const isKey = ts.isObjectLiteralExpression(literal) && (node.parent as ts.NamedDeclaration).name === node;
      const options = isKey ? checker.getContextualType(literal)?.getNonNullableType() : undefined;
      const symbols = options
        ? (options.isUnion() ? options.types : [options]).map((type) => type.getProperty(node.text))
        : [checker.getSymbolAtLocation(node)];
      if (symbols.some(isDeprecated))
        uses.push({ start: node.getStart(file), messageText: `${node.text} is deprecated` });
    }
    ts.forEachChild(node, visit);
  };
  visit(file);
  return uses;
}

/** What is wrong with each block. TypeScript is held to `strict`; JavaScript has no annotations, and is not. */
export function typeFaults(blocks: Block[]): Map<Block, string[]> {
  const pathOf = (block: Block) => resolve(`test/docs/block-${blocks.indexOf(block)}.m${block.language}`);
  const texts = new Map(blocks.map((block) => [pathOf(block), block.setup + block.code]));
  const host = ts.createCompilerHost(OPTIONS);
  const { getSourceFile } = host;
  const parsed = new Map<string, ts.SourceFile>();
  host.readFile = (path) => texts.get(resolve(path)) ?? ts.sys.readFile(path);
  host.getSourceFile = (path, ...rest) => {
    if (!parsed.has(path)) parsed.set(path, getSourceFile(path, ...rest));
    return parsed.get(path);
  };

  const faults = new Map<Block, string[]>();
  for (const language of ['js', 'ts']) {
    const chosen = blocks.filter((block) => block.language === language);
    const program = ts.createProgram(chosen.map(pathOf), { ...OPTIONS, strict: language === 'ts' }, host);
    for (const block of chosen) {
      const file = program.getSourceFile(pathOf(block));
      const firstLine = block.line - (block.setup.split('\n').length - 1);
      const describe = ({ start, messageText }: Pick<ts.Diagnostic, 'start' | 'messageText'>) =>
        `line ${firstLine + file.getLineAndCharacterOfPosition(start).line}: ${ts.flattenDiagnosticMessageText(messageText, ' ')}`;
      const diagnostics = [
        ...program.getSyntacticDiagnostics(file),
        ...program.getSemanticDiagnostics(file),
        ...deprecatedUses(program.getTypeChecker(), file),
      ];
      faults.set(block, diagnostics.map(describe));
    }
  }
  return faults;
}
