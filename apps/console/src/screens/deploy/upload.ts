import type { BodyOf } from '@berth/api-client';
import type { Diagnostic } from '@berth/contracts';
import { findNodeAtLocation, parse, type ParseError, parseTree } from 'jsonc-parser';
import { ApiError } from '../../api/errors.ts';
import { isJsonObject, type Json, objectOf, textOf } from '../../api/json.ts';
import { withDocument } from './openapi-document.ts';
import type { Files } from './starters.ts';

export type ServerUpload = BodyOf<'POST /v1/projects/:pid/servers'>;

export const CONFIG = 'berth.json';
export const FUNCTION_FILE = 'function.ts';
const LENIENT = { allowTrailingComma: true, allowEmptyContent: true };
const ENTRIES = ['server.ts', 'index.ts', 'routes/api.ts'].concat(
  ['server', 'index', 'src/server', 'src/index'].flatMap((stem) =>
    ['.ts', '.mts', '.js', '.mjs'].map((end) => stem + end),
  ),
);

const lineAt = (text: string, offset: number) => text.slice(0, offset).split('\n').length;

/** What can be read of berth.json, even while it has mistakes. */
export const configIn = (files: Files): Json => objectOf(parse(files[CONFIG] ?? '', [], LENIENT));

export function entryIn(files: Files): string | undefined {
  const scripts = Object.keys(files).filter((path) => /\.[cm]?[jt]sx?$/.test(path));
  return (
    textOf(configIn(files).entry)?.replaceAll('\\', '/').replace(/^\.\//, '') ??
    ENTRIES.find((path) => scripts.includes(path)) ??
    (scripts.length === 1 ? scripts[0] : undefined)
  );
}

const refusal = (problem: Diagnostic) =>
  new ApiError(400, `${CONFIG} cannot be used.`, { errors: [problem] });

/** What berth.json says. The API checks it, as it does the code. */
function settingsIn(files: Files): Json {
  const text = files[CONFIG] ?? '';
  const errors: ParseError[] = [];
  const config: unknown = parse(text, errors, LENIENT) ?? {};
  if (errors[0] || !isJsonObject(config))
    throw refusal({
      file: CONFIG,
      line: lineAt(text, errors[0]?.offset ?? 0),
      message: 'This is not a JSON object. Keys and text go in straight double quotes.',
    });
  const { $schema: _schema, ...settings } = config;
  if (isJsonObject(settings.vars)) {
    const asText = (value: unknown) =>
      Number.isSafeInteger(value) || typeof value === 'boolean' ? JSON.stringify(value) : value;
    settings.vars = Object.fromEntries(
      Object.entries(settings.vars).map(([name, value]) => [name, asText(value)]),
    );
  }
  return settings;
}

/** A deploy keeps these if it leaves them out. So one that was shown, and has been deleted, is sent as null. */
export function removedSettings(shown: Json, sent: Json): Json {
  const deleted = (before: Json, after: Json) =>
    Object.fromEntries(
      Object.keys(before).flatMap((name) =>
        before[name] && after[name] === undefined ? [[name, null]] : [],
      ),
    );
  const { outbound_hosts, scopes, state, rate_limit } = shown;
  const limits = sent.rate_limit === undefined ? {} : sent.rate_limit;
  return {
    ...deleted({ outbound_hosts, scopes, state }, sent),
    ...(isJsonObject(limits) && { rate_limit: { ...limits, ...deleted(objectOf(rate_limit), limits) } }),
  };
}

export const functionUploadOf = (slug: string, files: Files) => ({
  ...settingsIn(files),
  slug,
  code: files[FUNCTION_FILE] ?? '',
});

export function uploadOf(slug: string, all: Files): ServerUpload {
  const { [CONFIG]: _config, ...files } = all;
  const { args, ...settings } = settingsIn(all);
  const isProcess =
    settings.runtime === 'process' || (settings.runtime === undefined && settings.command !== undefined);
  if (isProcess) settings.args = args;
  else if (Array.isArray(args) && args.length > 0)
    throw refusal({
      field: 'args',
      message: 'Only berth deploy can give an isolate arguments. Or set "runtime" to "process".',
    });
  if (settings.openapi) return { ...settings, slug, openapi: withDocument(settings.openapi, files) };
  if (settings.compose || settings.remote || settings.package) return { ...settings, slug };
  // The platform finds what a process starts, which need not be JavaScript.
  return { ...settings, slug, files, ...(!isProcess && { entry: entryIn(all) }) };
}

/** Puts what the API says of a setting at that setting's line. */
export function withConfigLine(problem: Diagnostic, files: Files): Diagnostic {
  const text = files[CONFIG];
  if (problem.file || !problem.field || text === undefined) return problem;
  const tree = parseTree(text, [], LENIENT);
  const path = problem.field
    .split(/[.[\]]+/)
    .filter(Boolean)
    .map((part) => (/^\d+$/.test(part) ? Number(part) : part));
  const node = tree && findNodeAtLocation(tree, path);
  return node
    ? { message: `${problem.field}: ${problem.message}`, file: CONFIG, line: lineAt(text, node.offset) }
    : problem;
}
