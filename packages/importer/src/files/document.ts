import { boolCoreTag, FAILSAFE_SCHEMA, load, mergeTag, nullCoreTag, YAMLException } from 'js-yaml';
import { type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { parse as parseToml, TomlError } from 'smol-toml';
import { UnreadableFile } from '../entry.ts';

export type Syntax = 'json' | 'toml' | 'yaml';

/** Numbers stay as they are written: `1.10` is a version, and `007` a password. */
const YAML_SCHEMA = FAILSAFE_SCHEMA.withTags(mergeTag, nullCoreTag, boolCoreTag);
const MOST_ALIASES = 200;

const FENCED = /^\s*```\w*[ \t]*\n([^]*?)\n\s*```\s*$/;
const JSON_COMMENTS = /^(\s|\/\/.*|\/\*[^]*?\*\/)*/;

const broken = (syntax: string, line: number, cause: string) =>
  new UnreadableFile(`Line ${line} is not valid ${syntax}: ${cause}.`);

function valueOf(node: Node, text: string): unknown {
  const { type, children = [], offset, length } = node;
  if (type === 'number') return text.slice(offset, offset + length);
  if (type === 'array') return children.map((child) => valueOf(child, text));
  if (type !== 'object') return node.value;
  return Object.fromEntries(
    children.map(({ children: [key, value] = [] }) => [key?.value, value && valueOf(value, text)]),
  );
}

function fromJson(text: string): unknown {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  const [first] = errors;
  if (!first) return tree && valueOf(tree, text);
  const cause = printParseErrorCode(first.error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();
  const hint = /escape|unicode/.test(cause)
    ? '. Write each backslash twice'
    : cause === 'invalid symbol'
      ? '. Keys and text go in straight double quotes'
      : '';
  throw broken('JSON', text.slice(0, first.offset).split('\n').length, cause + hint);
}

/** The parsers' own messages quote the line, which may hold a key. */
function fromToml(text: string): unknown {
  try {
    return parseToml(text, { integersAsBigInt: true });
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw broken('TOML', error.line, /^[^:]*: ([^\n]*)/.exec(error.message)?.[1] ?? 'check it');
  }
}

function fromYaml(text: string): unknown {
  try {
    return load(text, { schema: YAML_SCHEMA, json: true, maxAliases: MOST_ALIASES });
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    throw broken('YAML', (error.mark?.line ?? 0) + 1, error.reason.replace(/\s*["!<].*/s, ''));
  }
}

/** Tells the syntax from the text, since a paste has no file name. */
export function parseDocument(given: string): { syntax: Syntax; root: unknown } {
  const whole = given
    .replace(/^\uFEFF+/, '')
    .replace(/\r\n?/g, '\n')
    // Text from a web page has no-break spaces in its indentation and after its keys.
    .replace(/^\s*([\w".-]+\s*[=:]\s+)?/gm, (start) => start.replaceAll('\u00A0', ' '));
  const text = FENCED.exec(whole)?.[1] ?? whole;
  const start = text.replace(JSON_COMMENTS, '');
  if (/^(\s|#.*(\n|$))*$/.test(start)) throw new UnreadableFile('It is empty.');
  if (/^(\{|\[\s*\{)/.test(start)) return { syntax: 'json', root: fromJson(text) };
  // What a README shows is often only the part that goes between the braces.
  if (/^"[^"\n]*"\s*:\s*\{/.test(start)) return { syntax: 'json', root: fromJson(`{${text}\n}`) };
  if (/^(\s|#.*\n)*(\[|[\w."-]+[ \t]*=)/.test(start)) return { syntax: 'toml', root: fromToml(text) };
  return { syntax: 'yaml', root: fromYaml(text) };
}
