/**
 * A document's references are followed one at a time. Parsers that validate or
 * dereference a whole document refuse it for one bad operation.
 */
import { $RefParser, type $Refs } from '@apidevtools/json-schema-ref-parser';
import type { JsonObject } from '@berth/contracts';
import { parseDocument } from './parse.ts';
import { BadDocument, Unsupported } from './problems.ts';
import { isObject, objectOf, shortened, textOf } from './values.ts';

/** With no resolvers, the parser reads no file and no URL. It needs a name for the document all the same. */
const ONLY_THIS_DOCUMENT = { resolve: { external: false, file: false, http: false } } as const;
const OWN_URL = 'https://document.invalid/';

const urlOf = (ref: string, base: string) => URL.parse(ref, base)?.href.replace(/#$/, '') ?? ref;

/** Collects schemas with an `$id` or an anchor by URL, and makes the references inside them absolute. */
function identify(value: unknown, outer: string, own: string, found: Map<string, unknown>): void {
  if (typeof value !== 'object' || value === null) return;
  const node = objectOf(value);
  const base = typeof node.$id === 'string' && !node.$id.startsWith('#') ? urlOf(node.$id, outer) : outer;
  if (base !== outer) found.set(base, node);
  for (const anchor of [node.$anchor, node.$dynamicAnchor])
    if (typeof anchor === 'string') found.set(`${base}#${anchor}`, node);
  // By the specification even `#/components/…` is relative to the `$id`, but no author means that.
  if (base !== own && typeof node.$ref === 'string' && !/^#\/(components|paths)\//.test(node.$ref))
    node.$ref = urlOf(node.$ref, base);
  for (const each of Object.values(value)) identify(each, base, own, found);
}

function pointedAt(start: unknown, pointer: string): unknown {
  if (!pointer.startsWith('/')) return undefined;
  const keys = decodeURIComponent(pointer).split('/').slice(1);
  return keys
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'))
    .reduce(
      (node, key) => (Array.isArray(node) ? node[Number(key)] : isObject(node) ? node[key] : undefined),
      start,
    );
}

/**
 * Swagger 2 is read as it is. Upgrading it with @scalar/openapi-upgrader would drop `tsv`, send credentials
 * over HTTP where no scheme is stated, and fail the whole document for one bad parameter.
 */
export class ApiDocument {
  /** Cached, so that a cycle can be detected by object identity. */
  readonly #targets = new Map<string, unknown>();

  readonly #identified = new Map<string, unknown>();
  readonly #url: string;
  readonly isSwagger: boolean;

  private constructor(
    readonly root: JsonObject,
    /** 2, 3, 3.1 or 3.2. */
    readonly version: number,
    private readonly references: $Refs,
  ) {
    this.isSwagger = version === 2;
    this.#url = urlOf(textOf(root.$self) ?? '', OWN_URL);
    this.#identified.set(this.#url, root);
    if (version > 3) identify(root, this.#url, this.#url, this.#identified);
  }

  static async read(text: string): Promise<ApiDocument> {
    if (/^\s*https?:\/\/\S+\s*$/.test(text))
      throw new BadDocument('The document is a URL, and Berth fetches none. Download it, and send its text.');
    const root = objectOf(parseDocument(text));
    const isSwagger = /^2(\.0){0,2}$/.test(textOf(root.swagger) ?? '');
    if (!isSwagger && !/^3(\.|$)/.test(textOf(root.openapi) ?? ''))
      throw new BadDocument(
        'This is not an OpenAPI 3 or Swagger 2 document: it has no `openapi: 3.x` or `swagger: "2.0"` at its top.',
      );
    const version = isSwagger ? 2 : Number.parseFloat(textOf(root.openapi) ?? '');
    return new ApiDocument(root, version, await $RefParser.resolve(OWN_URL, root, ONLY_THIS_DOCUMENT));
  }

  /** Where a chain of references ends. */
  target(ref: string): unknown {
    if (!this.#targets.has(ref)) this.#targets.set(ref, this.#follow(ref));
    return this.#targets.get(ref);
  }

  /** Fields beside a `$ref` override those of its target. */
  resolve(value: unknown): JsonObject {
    const { $ref, ...beside } = objectOf(value);
    return typeof $ref === 'string' ? { ...objectOf(this.target($ref)), ...beside } : beside;
  }

  /** For optional parts: a broken reference gives an empty object. */
  resolveOrSkip(value: unknown): JsonObject {
    try {
      return this.resolve(value);
    } catch (error) {
      if (error instanceof Unsupported) return {};
      throw error;
    }
  }

  #follow(ref: string): unknown {
    const shown = JSON.stringify(shortened(ref, 200));
    const url = urlOf(ref, this.#url);
    const [address = '', pointer = ''] = url.split('#');
    if (!this.#identified.has(address))
      throw new Unsupported(
        `it refers to ${shown}, and remote and file references are not followed. Bundle the document into one file`,
      );
    let found = this.#identified.get(url);
    try {
      found ??= ref.startsWith('#')
        ? this.references.get(ref)
        : pointedAt(this.#identified.get(address), pointer);
    } catch {
      // Reported below.
    }
    if (found === undefined)
      throw new Unsupported(`it refers to ${shown}, which leads to nothing in the document`);
    if (ref.startsWith('#/') && typeof objectOf(found).$ref === 'string')
      throw new Unsupported(`it refers to ${shown}, which leads only to references`);
    return found;
  }
}
