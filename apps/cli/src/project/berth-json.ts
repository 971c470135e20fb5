import { checkInput, DeploySettings, OpenApiSettings, Slug } from '@berth/contracts';
import {
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser';
import { z } from 'zod';
import { CliError } from '../errors.ts';
import { suggestion } from '../terminal/suggestion.ts';

// A fraction or a huge number may not survive being read as one: 1.10 would become "1.1".
const VarValue = z.union([z.string(), z.int(), z.boolean()], { error: 'must be text in double quotes' });

export const BerthJson = z.strictObject({
  $schema: z.string().optional(),
  slug: Slug.optional().describe('Deploy one server, under this name'),
  entry: z.string().min(1).optional().describe('The file that exposes the servers'),
  vars: z
    .record(z.string(), VarValue.transform(String))
    .default({})
    .describe('Plain settings, read as `env.NAME` and `process.env.NAME`'),
  ...DeploySettings.shape,
  openapi: OpenApiSettings.extend({ document: z.string().min(1).describe('Its file') })
    .optional()
    .describe('In place of code: a tool for each operation of an HTTP API'),
  auth: DeploySettings.shape.auth.unwrap().optional().describe('`none` makes the server public'),
});
export type BerthJson = z.output<typeof BerthJson>;

export const berthJsonSchema = () => z.toJSONSchema(BerthJson, { io: 'input', target: 'draft-7' });

/** What other tools call our keys. */
const SYNONYMS = new Map(Object.entries({ name: 'slug', main: 'entry', secrets: 'env', public: 'auth' }));

function unknownKey(parent: PropertyKey[], key: string): string {
  let schema = berthJsonSchema();
  for (const name of parent)
    schema = (schema.properties?.[String(name)] ?? schema.additionalProperties ?? {}) as typeof schema;
  const synonym = parent.length === 0 ? SYNONYMS.get(key) : undefined;
  const hint = suggestion(synonym ?? key, Object.keys(schema.properties ?? {}));
  return `unknown key "${z.core.toDotPath([...parent, key])}". ${hint}`;
}

/** A second key would silently replace the first. */
function repeatedKeys({ type, children = [] }: Node): Node[] {
  const keys = type === 'object' ? children.flatMap((property) => property.children?.[0] ?? []) : [];
  const repeats = keys.filter(({ value }, index) => keys.findIndex((key) => key.value === value) < index);
  return [...repeats, ...children.flatMap(repeatedKeys)];
}

/** Takes comments and trailing commas. Errors name the line, and never repeat a value. */
export function parseBerthJson(text: string, file = 'berth.json'): BerthJson {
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
  if (!tree) return BerthJson.parse({});
  const [repeat] = repeatedKeys(tree);
  if (repeat) throw new CliError(at(repeat.offset, `"${String(repeat.value)}" is given twice. Keep one.`));

  const { data, error } = checkInput(BerthJson, getNodeValue(tree));
  if (data) return data;
  const about = (path: PropertyKey[], message: string) =>
    at(findNodeAtLocation(tree, path as (string | number)[])?.offset ?? 0, message);
  const lines = error.issues.flatMap((issue) =>
    issue.code === 'unrecognized_keys'
      ? issue.keys.map((key) => about([...issue.path, key], unknownKey(issue.path, key)))
      : about(issue.path, `${z.core.toDotPath(issue.path) || 'the file'}: ${issue.message}`),
  );
  throw new CliError(lines.join('\n'));
}
