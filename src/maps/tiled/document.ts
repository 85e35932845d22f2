// From a file's bytes to its root record. The content decides the format, since extensions cannot be trusted.

import { parseXml, type XmlElement } from '@rgrove/parse-xml';
import { describe } from '../../../common/check.ts';
import { messageOf, TiledError } from './error.ts';
import { Fields, MAX_NESTING, type Raw } from './fields.ts';
import { fromXml } from './from-xml.ts';

export type DocumentType = 'map' | 'tileset' | 'template' | 'project';

const DECLARED_ENCODING = /^<\?xml[^>]*\sencoding\s*=\s*["']([\w-]+)/;
const DECLARATION_BYTES = 100;

function encodingOf(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return 'utf-16be';
  const declared = DECLARED_ENCODING.exec(String.fromCharCode(...bytes.subarray(0, DECLARATION_BYTES)))?.[1];
  // A declaration that could be read byte by byte is not in UTF-16, whatever it says.
  return declared && !/^utf/i.test(declared) ? declared : 'utf-8';
}

function decodeText(file: string, bytes: Uint8Array): string {
  const encoding = encodingOf(bytes);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (cause) {
    // A host without `TextDecoder` is no fault of the file.
    if (cause instanceof ReferenceError) throw cause;
    throw new TiledError(file, `it is not text in ${encoding}; if it is a Tiled file, save it as UTF-8`, { cause });
  }
}

function parse(file: string, text: string): Raw {
  if (text === '') throw new TiledError(file, 'the file is empty');
  if (/^<(!doctype\s+)?html/i.test(text)) {
    throw new TiledError(file, 'it is an HTML page, which some servers send in place of a missing file');
  }
  const isXml = text.startsWith('<');
  if (!isXml && !text.startsWith('{')) {
    throw new TiledError(file, `it is neither XML nor a JSON object: it starts with ${describe(text)}`);
  }
  try {
    return isXml ? fromXml(parseXml(text).root as XmlElement) : JSON.parse(text);
  } catch (cause) {
    // The XML parser recurses, and so runs out of stack long before it runs out of memory.
    const overflowed = cause instanceof RangeError || (cause as Error).name === 'InternalError';
    const problem = overflowed
      ? `it is nested more than ${MAX_NESTING} deep, the limit`
      : `it is not valid ${isXml ? 'XML' : 'JSON'}: ${messageOf(cause).split('\n')[0]}`;
    throw new TiledError(file, problem, { cause });
  }
}

/** Old JSON has no `type`, and nor has a project. */
function typeOf(raw: Raw): unknown {
  if (raw.type !== undefined) return raw.type;
  if (raw.layers) return 'map';
  if (raw.object) return 'template';
  if (raw.propertyTypes || raw.folders) return 'project';
  return raw.tilewidth ? 'tileset' : undefined;
}

export function parseDocument(file: string, bytes: Uint8Array, expected: DocumentType): Fields {
  const raw = parse(file, decodeText(file, bytes).trimStart());
  const type = typeOf(raw);
  if (type !== expected) {
    const found = type === undefined ? 'some other JSON' : `a file of type ${describe(type)}`;
    throw new TiledError(file, `expected a Tiled ${expected}, got ${found}`);
  }
  return new Fields(file, raw);
}
