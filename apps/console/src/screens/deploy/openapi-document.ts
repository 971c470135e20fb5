import { ApiError } from '../../api/errors.ts';
import { type Json, objectOf, pretty, textOf } from '../../api/json.ts';
import type { Files } from './starters.ts';

const isDocument = ([path, text]: [string, string]) =>
  /\.(ya?ml|json)$/i.test(path) && /^(openapi|swagger) *:|"(openapi|swagger)"\s*:\s*"?[23]/m.test(text);

/** The berth.json for dropped files that came without one. A document beside code is only that code's data. */
export function configFor(files: Files): string {
  const hasCode = Object.keys(files).some((path) => /\.[cm]?[jt]sx?$/.test(path));
  const [document] = (hasCode ? undefined : Object.entries(files).find(isDocument)) ?? [];
  return document ? `${pretty({ openapi: { document } })}\n` : '{}\n';
}

/** A version's settings as berth.json has them. Its document is its only file. */
export const namingDocument = (settings: Json, files: Files): Json =>
  settings.openapi
    ? { ...settings, openapi: { document: Object.keys(files)[0], ...objectOf(settings.openapi) } }
    : settings;

/** berth.json names the document, and the API takes its text. */
export function withDocument(openapi: unknown, files: Files) {
  const path = textOf(objectOf(openapi).document)?.replaceAll('\\', '/').replace(/^\.\//, '') ?? '';
  const document = textOf(files[path]);
  if (document !== undefined) return { ...objectOf(openapi), document };
  const message = `must name one of these files: ${Object.keys(files).join(', ')}`;
  throw new ApiError(400, 'berth.json cannot be used.', { errors: [{ field: 'openapi.document', message }] });
}
