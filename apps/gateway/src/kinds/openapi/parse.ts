import { parseExact, readNumber } from '@berth/exact-json';
import {
  boolCoreTag,
  CORE_SCHEMA,
  floatCoreTag,
  intCoreTag,
  load,
  mapTag,
  mergeTag,
  NOT_RESOLVED,
  nullCoreTag,
  type ScalarTagDefinition,
  YAMLException,
} from 'js-yaml';
import { printParseErrorCode, visit } from 'jsonc-parser';
import { BadDocument } from './problems.ts';
import { shortened, Unquoted } from './values.ts';

const MOST_VALUES = 2_000_000;
const MOST_DEPTH = 200;
const STARTS_AS_JSON = /^\s*(\/[/*]|\{\s*("|\/[/*]))/;
const TRAILING_ZERO = /\.\d*0\s*[,\]}]/;

const scalarOf = (text: string, value: unknown) =>
  JSON.stringify(value) === text || text === '' || text === '~' ? value : new Unquoted(text, value);

/** An id in an `enum` or a `default` must reach the model digit for digit. */
const keepingText = (tag: ScalarTagDefinition): ScalarTagDefinition => ({
  ...tag,
  resolve(text, ...rest) {
    const value = tag.resolve(text, ...rest);
    if (value === NOT_RESOLVED) return value;
    return scalarOf(text, typeof value === 'number' && /^-?[1-9]\d*$/.test(text) ? readNumber(text) : value);
  },
});

const keyOf = (key: unknown) =>
  key instanceof Unquoted ? key.text : JSON.isRawJSON(key) ? JSON.stringify(key) : key;

/** The core schema leaves dates, and words such as `no`, as text. */
const SCHEMA = CORE_SCHEMA.withTags(
  mergeTag,
  [nullCoreTag, boolCoreTag, intCoreTag, floatCoreTag].map(keepingText),
  {
    ...mapTag,
    addPair: (map: Record<string, unknown>, key, value) => mapTag.addPair(map, keyOf(key), value),
    has: (map: Record<string, unknown>, key) => mapTag.has(map, keyOf(key)),
  },
);

function parseJson(text: string): unknown {
  if (!TRAILING_ZERO.test(text)) return parseExact(text);
  return JSON.parse(text, (_key, value: unknown, { source = '' }) =>
    typeof value === 'number' ? scalarOf(source, readNumber(source)) : value,
  );
}

function parseYaml(text: string): unknown {
  try {
    return load(text, { schema: SCHEMA, maxDepth: MOST_DEPTH, maxTotalMergeKeys: MOST_VALUES, json: true });
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const where = error.mark ? `, at line ${error.mark.line + 1}` : '';
    throw new BadDocument(`The document is not JSON or YAML${where}: ${shortened(error.reason, 200)}.`);
  }
}

/**
 * Parses JSON with comments or trailing commas. After other errors it tries YAML, unless there are comments,
 * which YAML would read as text.
 */
function parseLooseJson(text: string): unknown {
  const tokens: string[] = [];
  let hasComments = false;
  let fault: BadDocument | undefined;
  const copy = (offset: number, length: number) => void tokens.push(text.slice(offset, offset + length));
  const close = (offset: number, length: number) => {
    if (tokens.at(-1) === ',') tokens.pop();
    copy(offset, length);
  };
  visit(
    text,
    {
      onObjectBegin: copy,
      onArrayBegin: copy,
      onObjectEnd: close,
      onArrayEnd: close,
      onObjectProperty: (_name, offset, length) => copy(offset, length),
      onLiteralValue: (_value, offset, length) => copy(offset, length),
      onSeparator: (mark) => void tokens.push(mark),
      onComment: () => void (hasComments ||= !fault),
      onError(code, _offset, _length, line) {
        const cause = printParseErrorCode(code).replace(/\B[A-Z]/g, ' $&');
        fault ??= new BadDocument(
          `The document is not valid JSON, at line ${line + 1}: ${cause.toLowerCase()}.`,
        );
      },
    },
    { allowTrailingComma: true },
  );
  if (!fault) return parseJson(tokens.join(''));
  if (hasComments || /^\s*\/[/*]/m.test(text)) throw fault;
  try {
    return parseYaml(text);
  } catch {
    throw fault;
  }
}

/** Counts a YAML alias at each use, because later code visits it each time. */
function checkSize(root: unknown): void {
  let count = 0;
  const check = (value: unknown, depth: number) => {
    if (++count > MOST_VALUES)
      throw new BadDocument(
        'The document has over 2,000,000 values, with its aliases written out. Use $ref.',
      );
    if (depth > MOST_DEPTH)
      throw new BadDocument(`The document nests deeper than ${MOST_DEPTH} levels. Use $ref for a cycle.`);
    if (typeof value === 'object' && value) for (const each of Object.values(value)) check(each, depth + 1);
  };
  check(root, 0);
}

export function parseDocument(given: string): unknown {
  const text = given.replace(/^\uFEFF/, '');
  let root;
  try {
    root = parseJson(text);
  } catch {
    root = STARTS_AS_JSON.test(text) ? parseLooseJson(text) : parseYaml(text);
  }
  checkSize(root);
  return root;
}
