/**
 * js-yaml reads a document, and its references are followed one at a time. Parsers that validate or
 * dereference a whole document refuse it for one bad operation.
 */
import { $RefParser, type $Refs } from '@apidevtools/json-schema-ref-parser';
import { isJsonObject, type JsonObject } from '@berth/contracts';
import { isExactNumber, parseExact } from '@berth/exact-json';
import { CORE_SCHEMA, intCoreTag, load, mergeTag, YAMLException } from 'js-yaml';

const MOST_VALUES = 2_000_000;
const MOST_DEPTH = 200;
/** With no resolvers, the parser reads no file and no URL. It needs a name for the document all the same. */
const ONLY_THIS_DOCUMENT = { resolve: { external: false, file: false, http: false } } as const;
const OWN_URL = 'https://document.invalid/';

/** An id in an `enum` or a `default` must reach the model digit for digit. */
const exactIntTag: typeof intCoreTag = {
  ...intCoreTag,
  resolve: (text, ...rest) =>
    /^-?[1-9]\d{15,}$/.test(text) ? (parseExact(text) as number) : intCoreTag.resolve(text, ...rest),
};

/** Fails the deploy. */
export class BadDocument extends Error {}

/** Costs one operation its tool. The message follows "is left out:". */
export class Inexpressible extends Error {}

// Real documents break the specification in small ways, so what has the wrong type counts as absent.
export const objectOf = (value: unknown): JsonObject => (isJsonObject(value) ? value : {});
export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const textOf = (value: unknown): string | undefined =>
  typeof value === 'string'
    ? value
    : typeof value === 'number' || isExactNumber(value)
      ? JSON.stringify(value)
      : undefined;
export const textsOf = (value: unknown): string[] => listOf(value).flatMap((each) => textOf(each) ?? []);

export function shortened(text: string, most: number): string {
  const tidy = text.replaceAll('\r\n', '\n').trim();
  return tidy.length > most ? `${tidy.slice(0, most - 1).toWellFormed()}…` : tidy;
}

function parse(text: string): unknown {
  try {
    return parseExact(text);
  } catch {
    // YAML takes in JSON, and its errors have a line.
  }
  try {
    // The core schema leaves dates, and words such as `no`, as text.
    return load(text, {
      schema: CORE_SCHEMA.withTags(mergeTag, exactIntTag),
      maxDepth: MOST_DEPTH,
      maxTotalMergeKeys: MOST_VALUES,
      json: true,
    });
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const where = error.mark ? `, at line ${error.mark.line + 1}` : '';
    throw new BadDocument(`The document is not JSON or YAML${where}: ${shortened(error.reason, 200)}.`);
  }
}

/** Counts an alias each time that it is used, as all that reads the document will meet it. */
function checkSize(root: unknown): void {
  let count = 0;
  const visit = (value: unknown, depth: number) => {
    if (++count > MOST_VALUES)
      throw new BadDocument(
        'The document has over 2,000,000 values, with its aliases written out. Use $ref.',
      );
    if (depth > MOST_DEPTH)
      throw new BadDocument(`The document nests deeper than ${MOST_DEPTH} levels. Use $ref for a cycle.`);
    if (typeof value === 'object' && value) for (const each of Object.values(value)) visit(each, depth + 1);
  };
  visit(root, 0);
}

/**
 * Swagger 2 is read as it is. Upgrading it with @scalar/openapi-upgrader would drop `tsv`, send credentials
 * over HTTP where no scheme is stated, and fail the whole document for one bad parameter.
 */
export class ApiDocument {
  /** Each is looked up once, so that a cycle shows as the same object. */
  readonly #targets = new Map<string, unknown>();

  private constructor(
    readonly root: JsonObject,
    readonly isSwagger: boolean,
    private readonly references: $Refs,
  ) {}

  static async read(text: string): Promise<ApiDocument> {
    if (/^\s*https?:\/\/\S+\s*$/.test(text))
      throw new BadDocument('The document is a URL, and Berth fetches none. Download it, and send its text.');
    const root = objectOf(parse(text.replace(/^\uFEFF/, '')));
    checkSize(root);
    const isSwagger = /^2(\.0)?$/.test(textOf(root.swagger) ?? '');
    if (!isSwagger && !/^3(\.|$)/.test(textOf(root.openapi) ?? ''))
      throw new BadDocument(
        'This is not an OpenAPI 3 or Swagger 2 document: it has no `openapi: 3.x` or `swagger: "2.0"` at its top.',
      );
    return new ApiDocument(root, isSwagger, await $RefParser.resolve(OWN_URL, root, ONLY_THIS_DOCUMENT));
  }

  /** Where a chain of references ends. */
  target(ref: string): unknown {
    if (!this.#targets.has(ref)) this.#targets.set(ref, this.#follow(ref));
    return this.#targets.get(ref);
  }

  /** What stands beside a reference wins over what it refers to. */
  resolve(value: unknown): JsonObject {
    const { $ref, ...beside } = objectOf(value);
    return typeof $ref === 'string' ? { ...objectOf(this.target($ref)), ...beside } : beside;
  }

  #follow(ref: string): unknown {
    const shown = JSON.stringify(shortened(ref, 200));
    if (!ref.startsWith('#'))
      throw new Inexpressible(
        `it refers to ${shown}, and remote and file references are not followed. Bundle the document into one file`,
      );
    let found;
    try {
      found = this.references.get(ref);
    } catch {
      throw new Inexpressible(`it refers to ${shown}, which leads to nothing in the document`);
    }
    if (typeof objectOf(found).$ref === 'string')
      throw new Inexpressible(`it refers to ${shown}, which leads only to references`);
    return found;
  }
}
