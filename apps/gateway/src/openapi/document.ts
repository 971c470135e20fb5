import { unescape } from 'node:querystring';
import { isJsonObject, type JsonObject } from '@berth/contracts';
import { CORE_SCHEMA, load, mergeTag, YAMLException } from 'js-yaml';

const MOST_VALUES = 2_000_000;
const MOST_DEPTH = 200;
const MOST_HOPS = 50;

/** Fails the deploy. */
export class BadDocument extends Error {}

/** Costs one operation its tool. The message follows "is left out:". */
export class Inexpressible extends Error {}

// Real documents break the specification in small ways, so what has the wrong type counts as absent.
export const objectOf = (value: unknown): JsonObject => (isJsonObject(value) ? value : {});
export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const textOf = (value: unknown): string | undefined =>
  typeof value === 'string' ? value : typeof value === 'number' ? String(value) : undefined;
export const textsOf = (value: unknown): string[] => listOf(value).flatMap((each) => textOf(each) ?? []);

export function shortened(text: string, most: number): string {
  const tidy = text.replaceAll('\r\n', '\n').trim();
  return tidy.length > most ? `${tidy.slice(0, most - 1).toWellFormed()}…` : tidy;
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // YAML takes in JSON, and its errors have a line.
  }
  try {
    // The core schema leaves dates, and words such as `no`, as text.
    return load(text, {
      schema: CORE_SCHEMA.withTags(mergeTag),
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

export class ApiDocument {
  readonly root: JsonObject;
  readonly isSwagger: boolean;

  constructor(text: string) {
    if (/^\s*https?:\/\/\S+\s*$/.test(text))
      throw new BadDocument('The document is a URL, and Berth fetches none. Download it, and send its text.');
    this.root = objectOf(parse(text.replace(/^\uFEFF/, '')));
    checkSize(this.root);
    this.isSwagger = /^2(\.0)?$/.test(textOf(this.root.swagger) ?? '');
    if (!this.isSwagger && !/^3(\.|$)/.test(textOf(this.root.openapi) ?? ''))
      throw new BadDocument(
        'This is not an OpenAPI 3 or Swagger 2 document: it has no `openapi: 3.x` or `swagger: "2.0"` at its top.',
      );
  }

  /** One step. Nothing outside the document is ever read. */
  target(ref: string): unknown {
    const shown = JSON.stringify(shortened(ref, 200));
    if (!ref.startsWith('#'))
      throw new Inexpressible(
        `it refers to ${shown}, and remote and file references are not followed. Bundle the document into one file`,
      );
    let found: unknown = ref.startsWith('#/') ? this.root : undefined;
    for (const step of unescape(ref).split('/').slice(1)) {
      const key = step.replaceAll('~1', '/').replaceAll('~0', '~');
      found =
        typeof found === 'object' && found && Object.hasOwn(found, key) ? Reflect.get(found, key) : undefined;
    }
    if (found === undefined)
      throw new Inexpressible(`it refers to ${shown}, which the document does not have`);
    return found;
  }

  /** What stands beside a reference wins over what it refers to. */
  resolve(value: unknown): JsonObject {
    let found = objectOf(value);
    for (let hops = 0; typeof found.$ref === 'string'; hops++) {
      if (hops === MOST_HOPS) throw new Inexpressible('it has a reference that leads only to references');
      const { $ref, ...beside } = found;
      found = { ...objectOf(this.target($ref)), ...beside };
    }
    return found;
  }
}
