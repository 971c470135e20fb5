import {
  CORE_SCHEMA,
  dump,
  floatCoreTag,
  intCoreTag,
  load,
  mergeTag,
  NOT_RESOLVED,
  type ScalarTagDefinition,
  YAMLException,
} from 'js-yaml';
import { stripComments } from 'jsonc-parser';
import { CliError } from '../errors.ts';

/** `007` and `1.0` would reach a var as 7 and 1, and a long id rounded, so they stay text. */
const asWritten = (tag: ScalarTagDefinition): ScalarTagDefinition => ({
  ...tag,
  resolve(text, ...rest) {
    const value = tag.resolve(text, ...rest);
    return String(value) === text && !/^-?\d{16,}$/.test(text) ? value : NOT_RESOLVED;
  },
});
const SCHEMA = CORE_SCHEMA.withTags(mergeTag, asWritten(intCoreTag), asWritten(floatCoreTag));

/** JSON is YAML too, once its comments are gone. */
export function parseYaml(text: string, file: string): unknown {
  const isJson = /^\s*(\{\s*("|\/[/*])|\/[/*])/.test(text);
  try {
    return load(isJson ? stripComments(text, ' ').replaceAll('\t', ' ') : text, { schema: SCHEMA });
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    // Its own message quotes the lines around.
    throw new CliError(
      `${file}:${(error.mark?.line ?? 0) + 1}: this is not ${isJson ? 'JSON' : 'YAML'} (${error.reason}).`,
    );
  }
}

/** Writes a fraction as `asWritten` wants it. */
const FOR_WRITING = CORE_SCHEMA.withTags(mergeTag, { ...floatCoreTag, represent: String });

export const toYaml = (value: unknown) =>
  dump(value, { schema: FOR_WRITING, lineWidth: -1, noRefs: true, skipInvalid: true });
