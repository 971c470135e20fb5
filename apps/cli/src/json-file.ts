import { checkInput } from '@berth/contracts';
import { readNumber } from '@berth/exact-json';
import { findNodeAtLocation, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { z } from 'zod';
import { CliError } from './errors.ts';
import { suggestion } from './terminal/suggestion.ts';

/** The keys that the schema takes in the object at `path`. */
export function keysAt(root: z.ZodType, path: PropertyKey[]): string[] {
  let schema: z.core.JSONSchema.BaseSchema = z.toJSONSchema(root, { io: 'input', target: 'draft-7' });
  for (const name of path)
    schema = (schema.properties?.[String(name)] ??
      schema.items ??
      schema.additionalProperties ??
      {}) as typeof schema;
  return Object.keys(schema.properties ?? {});
}

/** A second key would silently replace the first. */
function repeatedKeys({ type, children = [] }: Node): Node[] {
  const keys = type === 'object' ? children.flatMap((property) => property.children?.[0] ?? []) : [];
  const repeats = keys.filter(({ value }, index) => keys.findIndex((key) => key.value === value) < index);
  return [...repeats, ...children.flatMap(repeatedKeys)];
}

/** Large numbers keep their digits. */
function valueOf(node: Node, text: string): unknown {
  const { type, offset, length, children = [] } = node;
  if (type === 'number') return readNumber(text.slice(offset, offset + length));
  if (type === 'array') return children.map((child) => valueOf(child, text));
  if (type !== 'object') return node.value;
  const pairs = children.map((property) => property.children?.map((part) => valueOf(part, text)) ?? []);
  return Object.fromEntries(pairs);
}

/**
 * Takes comments and trailing commas. Undefined if there is nothing else. Errors name the line, and never repeat a
 * value. `synonyms` gives our name for what other tools call a top-level key.
 */
export function parseJsonFile<Schema extends z.ZodType>(
  schema: Schema,
  text: string,
  file: string,
  synonyms = new Map<string, string>(),
): z.output<Schema> | undefined {
  const at = (offset: number, message: string) =>
    `${file}:${text.slice(0, offset).split(/\r\n?|\n/).length}: ${message}`;

  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors[0]) {
    const cause = printParseErrorCode(errors[0].error)
      .replace(/(?<=.)[A-Z]/g, ' $&')
      .toLowerCase();
    const hint = cause === 'invalid symbol' ? ' Keys and text go in straight double quotes.' : '';
    throw new CliError(at(errors[0].offset, `this is not JSON (${cause}).${hint}`));
  }
  if (!tree) return undefined;
  const [repeat] = repeatedKeys(tree);
  if (repeat) throw new CliError(at(repeat.offset, `"${String(repeat.value)}" is given twice. Keep one.`));

  const { data, error } = checkInput(schema, valueOf(tree, text));
  if (!error) return data;
  const about = (path: PropertyKey[], message: string) =>
    at(findNodeAtLocation(tree, path as (string | number)[])?.offset ?? 0, message);
  const unknownKey = (parent: PropertyKey[], key: string) => {
    const synonym = parent.length === 0 ? synonyms.get(key) : undefined;
    const hint = suggestion(synonym ?? key, keysAt(schema, parent));
    return about([...parent, key], `unknown key "${z.core.toDotPath([...parent, key])}". ${hint}`);
  };
  const lines = error.issues.flatMap((issue) =>
    issue.code === 'unrecognized_keys'
      ? issue.keys.map((key) => unknownKey(issue.path, key))
      : about(issue.path, `${z.core.toDotPath(issue.path) || 'the file'}: ${issue.message}`),
  );
  throw new CliError(lines.join('\n'));
}
