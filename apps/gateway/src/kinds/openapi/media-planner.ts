import type { JsonObject, PlannedField, PlannedMedia } from '@berth/contracts';
import type { ArgumentList } from './argument-list.ts';
import type { ApiDocument } from './document.ts';
import { JSON_TYPE, kindOf, type Media, typeToSend } from './media-types.ts';
import type { Warn } from './problems.ts';
import { BYTES, orNull } from './schema-keywords.ts';
import type { SchemaWriter } from './schema-writer.ts';
import { HEADER_NAME } from './security.ts';
import { spellingOf } from './spellings.ts';
import { isObject, isTrue, listOf, objectOf, textOf, textsOf } from './values.ts';
import { xmlShapesOf } from './xml-shapes.ts';

/** How a value is serialized, and the schema of the argument that supplies it. */
interface Planned<Plan> {
  plan: Plan;
  schema: JsonObject;
}

const TEXT = { type: 'string' };
const NAMED_FILE = {
  type: 'object',
  properties: {
    base64: TEXT,
    text: { ...TEXT, description: 'In place of base64' },
    filename: TEXT,
    content_type: TEXT,
  },
  additionalProperties: false,
};
const RAW_TYPE = /^(image|audio|video|font)\/|octet-stream|pdf|zip|\*/i;

const is = (schema: JsonObject, type: string) => textsOf(schema.type).includes(type);
const isNested = (schema: JsonObject) =>
  is(schema, 'object') ||
  is(schema, 'array') ||
  ['properties', 'items', 'anyOf', 'allOf', '$ref'].some((key) => key in schema);
const isBytes = ({ format }: JsonObject) => format === 'binary';
const isUntyped = (schema: JsonObject) => Object.keys(schema).every((key) => key === 'description');
const isEncoded = ({ format, contentEncoding }: JsonObject) =>
  format !== 'binary' && (format === 'byte' || format === 'base64' || contentEncoding !== undefined);

/** Changes each schema that a field's single value may have: through unions, and into a list's items. */
function mapValues(schema: JsonObject, change: (value: JsonObject) => JsonObject): JsonObject {
  if (schema.anyOf)
    return { ...schema, anyOf: listOf(schema.anyOf).map((each) => mapValues(objectOf(each), change)) };
  if (is(schema, 'array') || schema.items)
    return { ...schema, items: mapValues(objectOf(schema.items), change) };
  return schema.type === 'null' ? schema : change(schema);
}

/** The first of an encoding's content types. */
function firstOf(offered = '') {
  const first = offered.split(',')[0]?.trim() ?? '';
  if (!first) return { first, kind: undefined };
  return {
    first,
    kind: first.includes('*') && !/^text|\+/.test(first) ? ('binary' as const) : kindOf(first),
  };
}

/** In a merge patch, null removes a property, so it has to reach the API. */
function asMergePatch(schema: JsonObject): JsonObject {
  const nullable = (each: unknown) => orNull(asMergePatch(objectOf(each)));
  const { properties, additionalProperties, required } = schema;
  const patched = Object.entries(objectOf(properties)).map(([name, each]) => [
    name,
    textsOf(required).includes(name) ? asMergePatch(objectOf(each)) : nullable(each),
  ]);
  return {
    ...schema,
    ...(isObject(properties) && { properties: Object.fromEntries(patched) }),
    ...(isObject(additionalProperties) && { additionalProperties: nullable(additionalProperties) }),
  };
}

/** Decides how bodies, and parameters that have `content`, are written. */
export class MediaPlanner {
  constructor(
    private readonly document: ApiDocument,
    private readonly writer: SchemaWriter,
    private readonly list: ArgumentList,
    private readonly warn: Warn,
  ) {}

  plan({ kind, type, alike, source }: Media, depth: number): Planned<PlannedMedia> {
    const { document, writer } = this;
    const stated =
      source.schema ?? (source.itemSchema === undefined ? {} : { type: 'array', items: source.itemSchema });
    const schema = writer.write(stated, depth);
    const contentType = typeToSend(kind, type);
    const as = (own: PlannedMedia['kind'], given: JsonObject) => ({
      plan: { kind: own, contentType },
      schema: given,
    });
    const text = {
      ...(is(schema, 'string') && schema.format !== 'binary' && schema),
      ...TEXT,
      contentMediaType: contentType,
    };
    const isText = kind === 'text' || kind === 'xml' || kind === 'lines';
    const isRaw =
      schema.format === 'binary' ||
      (kind === 'binary' && !isEncoded(schema) && (RAW_TYPE.test(type) || !is(schema, 'string')));
    if (isRaw && !isText && depth === 0) {
      if (isNested(schema) && kind === 'binary')
        this.warn(`Berth cannot write ${type} from a schema, so the body is given whole, in base64`);
      const offered = (kind === 'binary' ? alike : [type]).join(', ');
      return {
        plan: { kind: 'binary', contentType: offered },
        schema: { ...TEXT, contentEncoding: 'base64' },
      };
    }
    if (contentType !== type && !type.includes('*')) this.warn(`text is sent in UTF-8, and not as ${type}`);
    if (kind === 'json') return as(kind, /merge-patch/i.test(type) ? asMergePatch(schema) : schema);
    if (kind === 'lines')
      return as(kind, {
        anyOf: [
          is(schema, 'array') ? schema : { type: 'array', items: isNested(schema) ? schema : {} },
          text,
        ],
      });
    if (kind === 'xml' && isNested(schema))
      return {
        plan: { kind, contentType, xml: xmlShapesOf(document, stated, 'root') },
        schema: { anyOf: [schema, text] },
      };
    if (kind === 'form' && is(schema, 'string')) return as('text', text);
    if (kind === 'form' || kind === 'multipart') {
      const { plan, schema: own } = this.#fields(schema, source, stated, kind === 'multipart');
      return {
        plan: { ...plan, kind, contentType },
        schema: isNested(own) ? own : { ...own, type: 'object' },
      };
    }
    // Models can write YAML, CSV and the like, given the schema.
    if (isNested(schema)) return as('text', { ...text, contentSchema: schema });
    return as('text', schema.type === undefined || is(schema, 'string') ? text : schema);
  }

  /** `encodings` holds `encoding`, `prefixEncoding` and `itemEncoding`. `stated` is the schema as the document has it. */
  #fields(
    whole: JsonObject,
    encodings: JsonObject,
    stated: unknown,
    inParts: boolean,
  ): Planned<PlannedField> {
    const fields = new Map<string, PlannedField>();
    let otherFields: PlannedField | undefined;
    const byName = objectOf(encodings.encoding);
    const statedProperties = objectOf(this.document.resolveOrSkip(stated).properties);
    const planOf = (key: string, schema: unknown, encoding: unknown) =>
      this.#field(key, objectOf(schema), objectOf(encoding), statedProperties[key], inParts);
    const named = (key: string, schema: unknown, encoding: unknown) => {
      const planned = planOf(key, schema, encoding);
      if (!fields.get(key)?.takesFile) fields.set(key, planned.plan);
      return planned.schema;
    };
    const others = (schema: unknown, encoding: unknown) => {
      const planned = planOf('item', schema, encoding);
      otherFields = planned.plan;
      return planned.schema;
    };
    const visit = (schema: JsonObject): JsonObject => {
      const own = { ...schema };
      for (const key of ['anyOf', 'allOf'])
        if (own[key]) own[key] = listOf(own[key]).map((each) => visit(objectOf(each)));
      const properties = Object.entries(objectOf(own.properties));
      if (own.properties)
        own.properties = Object.fromEntries(
          properties.map(([name, each]) => [name, named(name, each, byName[name])]),
        );
      if (isObject(own.additionalProperties) && !isUntyped(own.additionalProperties))
        own.additionalProperties = others(own.additionalProperties, {});
      if (!is(own, 'array') && !own.items && !own.prefixItems) return own;
      const [prefix, prefixEncoding] = [listOf(own.prefixItems), listOf(encodings.prefixEncoding)];
      const leading = Array.from({ length: Math.max(prefix.length, prefixEncoding.length) }, (_, at) =>
        named(String(at), prefix[at] ?? own.items, prefixEncoding[at] ?? encodings.itemEncoding),
      );
      return {
        ...own,
        ...(leading.length > 0 && { prefixItems: leading }),
        items: others(own.items, encodings.itemEncoding),
      };
    };
    const isList = encodings.prefixEncoding ?? encodings.itemEncoding;
    const schema = visit(isList ? { type: 'array', ...whole } : whole);
    for (const [name, encoding] of Object.entries(byName)) if (!fields.has(name)) named(name, TEXT, encoding);
    const planned = [...fields].filter(([, field]) => otherFields ?? Object.values(field).some(Boolean));
    return { plan: { fields: planned, otherFields }, schema };
  }

  #field(
    name: string,
    given: JsonObject,
    encoding: JsonObject,
    stated: unknown,
    inParts: boolean,
  ): Planned<PlannedField> {
    const { document } = this;
    const values: JsonObject[] = [];
    mapValues(given, (value) => (values.push(value), value));
    const offered =
      textOf(encoding.contentType) ?? values.map((value) => textOf(value.contentMediaType)).find(Boolean);
    const { first, kind } = firstOf(offered);
    const headers = inParts ? this.#headers(name, encoding, values) : undefined;

    const file = this.#file(given, values, offered, inParts);
    if (file) return { ...file, plan: { ...file.plan, headers } };

    const hasStyle =
      document.isSwagger || ['style', 'explode', 'allowReserved'].some((key) => key in encoding);
    // OpenAPI 3.0 has styles only for forms, so there a part's content type wins.
    if (hasStyle && !(inParts && document.version === 3 && kind && kind !== 'text'))
      return {
        plan: { spelling: spellingOf(document, encoding, 'query', this.warn), headers },
        schema: given,
      };
    if (!kind) return { plan: { headers }, schema: given };
    const plan: PlannedField = {
      kind: kind === 'binary' ? 'text' : kind,
      contentType: typeToSend(kind === 'binary' ? 'json' : kind, first),
      headers,
    };
    if (kind === 'form' || kind === 'multipart') {
      const inner = this.#fields(given, encoding, stated, kind === 'multipart');
      return { plan: { ...plan, ...inner.plan, isWhole: true }, schema: inner.schema };
    }
    if (kind === 'xml')
      return { plan: { ...plan, xml: xmlShapesOf(document, stated, name), isWhole: true }, schema: given };
    if (plan.kind === 'text' && first !== 'text/plain' && values.some(isNested))
      this.warn(`Berth cannot write ${first} from a schema, so "${name}" is sent as JSON`);
    // OpenAPI 3.2 settled that a list's encoding is that of each item. Before it, a JSON list meant one value.
    return {
      plan: { ...plan, isWhole: kind === 'lines' || (JSON_TYPE.test(first) && document.version < 3.2) },
      schema: given,
    };
  }

  /** Plans a binary field, or a multipart part of typed text. In a multipart body, both can have a file name. */
  #file(
    given: JsonObject,
    values: JsonObject[],
    offered: string | undefined,
    inParts: boolean,
  ): Planned<PlannedField> | undefined {
    if (!inParts)
      return values.some(isBytes) && values.every(isBytes)
        ? { plan: { kind: 'binary' }, schema: given }
        : undefined;
    const { first, kind } = firstOf(offered);
    const hasRawType = kind === 'binary' && RAW_TYPE.test(first);
    // From OpenAPI 3.1 on, a part with no type is raw bytes.
    const isRawByDefault = !kind && this.document.version > 3 && !this.writer.isCut;
    const isFile = (value: JsonObject) =>
      isBytes(value) ||
      (isUntyped(value)
        ? hasRawType || isRawByDefault
        : hasRawType && is(value, 'string') && !isEncoded(value));
    const isTypedText = (value: JsonObject) =>
      isEncoded(value) ||
      (kind !== undefined && kind !== 'json' && first !== 'text/plain' && !isNested(value));
    const named = ({ description, ...rest }: JsonObject) => ({ description, anyOf: [rest, NAMED_FILE] });
    const plan = { contentType: offered, takesFile: true };
    if (values.length === 0) return undefined;
    if (values.every(isFile))
      return {
        plan: { ...plan, kind: 'binary' },
        schema: mapValues(given, (value) => named({ ...value, ...BYTES })),
      };
    // Where a string may be plain text too, only the object stands for a file.
    if (values.some(isFile))
      return { plan, schema: mapValues(given, (value) => (isFile(value) ? NAMED_FILE : value)) };
    if (!values.every(isTypedText)) return undefined;
    const contentType =
      kind && (kind !== 'binary' || !first.includes('*'))
        ? typeToSend('text', first)
        : 'application/octet-stream';
    return {
      plan: { ...plan, kind: 'text', contentType, isEncoded: values.some(isEncoded) },
      schema: mapValues(given, named),
    };
  }

  /** A header with one possible value is sent with that value. Any other header becomes an argument. */
  #headers(field: string, encoding: JsonObject, values: JsonObject[]): PlannedField['headers'] {
    const transfer = values
      .filter(isEncoded)
      .map(({ contentEncoding }) => textOf(contentEncoding) ?? 'base64');
    const headers: PlannedField['headers'] = transfer
      .slice(0, 1)
      .map((value) => ({ name: 'Content-Transfer-Encoding', value }));
    for (const [name, each] of Object.entries(objectOf(encoding.headers))) {
      if (!HEADER_NAME.test(name) || /^content-type$/i.test(name)) continue;
      const header = this.document.resolve(each);
      const schema = this.writer.write(header.schema ?? TEXT, 1);
      const value = textOf(
        schema.const ?? (listOf(schema.enum).length === 1 ? listOf(schema.enum)[0] : undefined),
      );
      const required = isTrue(header.required);
      const note = `The ${name} header of the part "${field}".${required ? ' Give it with that part.' : ''} ${textOf(header.description) ?? ''}`;
      if (value !== undefined) headers.push({ name, value });
      else {
        const argument = this.list.add(`${field}_${name}`, 'request', schema, false, note);
        headers.push({ name, argument, value: required ? textOf(schema.default) : undefined });
      }
    }
    return headers.length > 0 ? headers : undefined;
  }
}
