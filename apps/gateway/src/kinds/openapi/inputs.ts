import type {
  JsonObject,
  PlannedBody,
  PlannedCredential,
  PlannedParameter,
  Spelling,
} from '@berth/contracts';
import { CALL_HEADER } from '@berth/contracts/wire-names';
import { type ApiDocument, Inexpressible, listOf, objectOf, textOf, textsOf } from './document.ts';
import type { Operation } from './operations.ts';
import { HEADER_NAME } from './security.ts';

/** What an operation takes, the same for OpenAPI 3 and Swagger 2. Schemas are still the document's own. */
export interface Inputs {
  parameters: Parameter[];
  body: Body | undefined;
}

export interface Parameter extends Omit<PlannedParameter, 'argument'> {
  required: boolean;
  description: string | undefined;
  schema: unknown;
}

export interface Body extends Pick<PlannedBody, 'kind' | 'contentType' | 'required'> {
  description: string | undefined;
  schema: unknown;
  encodings: Map<string, Spelling & { contentType?: string }>;
}

const LOCATIONS = ['path', 'query', 'header', 'cookie'] as const;
const STYLES = [
  'simple',
  'label',
  'matrix',
  'form',
  'spaceDelimited',
  'pipeDelimited',
  'deepObject',
] as const;
const COLLECTIONS = new Map<unknown, Spelling['style']>([
  ['ssv', 'spaceDelimited'],
  ['tsv', 'tabDelimited'],
  ['pipes', 'pipeDelimited'],
]);
const OWN_HEADERS =
  /^(accept(-encoding)?|(proxy-)?authorization|connection|content-(type|length)|cookie|expect|host|te|transfer-encoding|upgrade)$/;
const FORM = 'application/x-www-form-urlencoded';
const MULTIPART = 'multipart/form-data';
export const JSON_TYPE = /^[^;]*[/+]json\b(?!-seq)/i;
/** In order of preference. */
const KINDS: [Body['kind'], RegExp][] = [
  ['json', /^application\/json\s*(;|$)/i],
  ['json', /^application\/merge-patch\+json/i],
  ['json', JSON_TYPE],
  ['form', /^application\/x-www-form-urlencoded/i],
  ['multipart', /^multipart\/form-data/i],
  ['json', /^(\*|application)\/\*/],
  ['text', /^text\/|[/+](xml|yaml|x-yaml|x-ndjson|graphql|sql)\b/i],
  ['binary', /^(?!multipart\/)/i],
];

function spellingOf(source: JsonObject, where: unknown, isSwagger: boolean): Spelling {
  const usual = where === 'path' || where === 'header' ? 'simple' : 'form';
  const { collectionFormat, explode, allowReserved } = source;
  if (isSwagger)
    return { style: COLLECTIONS.get(collectionFormat) ?? usual, explode: collectionFormat === 'multi' };
  const style = STYLES.find((each) => each === source.style) ?? usual;
  return {
    style,
    explode: typeof explode === 'boolean' ? explode : style === 'form',
    ...(allowReserved === true && where === 'query' && { allowReserved }),
  };
}

function parameterOf(source: JsonObject, where: Parameter['in'], isSwagger: boolean): Parameter {
  const name = textOf(source.name);
  if (!name || (where === 'header' && !HEADER_NAME.test(name)))
    throw new Inexpressible(`one of its ${where} parameters has no usable name`);
  const [type, media] = Object.entries(objectOf(source.content))[0] ?? [];
  return {
    name,
    in: where,
    ...spellingOf(source, where, isSwagger),
    ...(type && JSON_TYPE.test(type) && { style: 'json' }),
    required: where === 'path' || source.required === true,
    description: textOf(source.description),
    // Swagger 2 has the schema's keywords on the parameter itself.
    schema: objectOf(media).schema ?? source.schema ?? source,
  };
}

function bodyOf({ content, required, description }: JsonObject, isSwagger: boolean): Body | undefined {
  const types = Object.keys(objectOf(content));
  for (const [kind, pattern] of KINDS) {
    const type = types.find((each) => pattern.test(each));
    if (type === undefined) continue;
    const { schema, encoding } = objectOf(objectOf(content)[type]);
    const encodings = Object.entries(objectOf(encoding)).map(([name, each]) => {
      const contentType = textOf(objectOf(each).contentType)?.split(',')[0];
      return [name, { ...spellingOf(objectOf(each), 'query', isSwagger), contentType }] as const;
    });
    const anyType =
      { json: 'application/json', text: 'text/plain' }[kind as string] ?? 'application/octet-stream';
    return {
      kind,
      contentType: type.includes('*') ? anyType : type,
      required: required === true,
      description: textOf(description),
      schema,
      encodings: new Map(encodings),
    };
  }
  if (types.length > 0)
    throw new Inexpressible(`its body is ${types.join(' or ')}, which Berth cannot write`);
  return undefined;
}

/** Swagger 2's body and form parameters, as the `requestBody` that OpenAPI 3 would have. */
function requestBodyOf(parameters: JsonObject[], consumes: string[]): JsonObject {
  const body = parameters.find((each) => each.in === 'body');
  if (body) {
    const types = consumes.length > 0 ? consumes : ['application/json'];
    return { ...body, content: Object.fromEntries(types.map((type) => [type, { schema: body.schema }])) };
  }
  const fields = parameters.filter((each) => each.in === 'formData');
  if (fields.length === 0) return {};
  const properties = Object.fromEntries(fields.map((field) => [textOf(field.name) ?? '', field]));
  const required = fields.filter((field) => field.required === true).map(({ name }) => name);
  const isMultipart =
    fields.some(({ type }) => type === 'file') || (consumes.includes(MULTIPART) && !consumes.includes(FORM));
  const media = { schema: { type: 'object', properties, required }, encoding: properties };
  return { required: required.length > 0, content: { [isMultipart ? MULTIPART : FORM]: media } };
}

/** Leaves out the parameters that carry credentials or frame the request, so that no caller can set them. */
export function inputsOf(
  document: ApiDocument,
  operation: Operation,
  credentials: PlannedCredential[],
): Inputs {
  const { source, shared, path, method } = operation;
  const { isSwagger, root } = document;
  const keyOf = (where: unknown, name = '') =>
    `${String(where)} ${where === 'header' ? name.toLowerCase() : name}`;
  const inPath = [...path.matchAll(/\{([^{}]+)\}/g)].map(([, name]) => name);
  // A later one replaces an earlier, so the first stand in for those that the document forgot.
  const all = [
    ...inPath.map((name) => ({ name, in: 'path', type: 'string' })),
    ...listOf(shared.parameters),
    ...listOf(source.parameters),
  ].map((each) => document.resolve(each));
  const byKey = new Map(all.map((each) => [keyOf(each.in, textOf(each.name)), each]));
  for (const { in: where, name } of credentials) byKey.delete(keyOf(where, name));
  byKey.delete(keyOf('header', CALL_HEADER));
  const declared = [...byKey.values()];
  const places: unknown[] = isSwagger ? [...LOCATIONS, 'body', 'formData'] : [...LOCATIONS];
  const astray = declared.find((each) => !places.includes(each.in));
  if (astray)
    throw new Inexpressible(
      `the \`in\` of its parameter "${textOf(astray.name) ?? ''}" must be one of ${places.join(', ')}`,
    );

  const parameters = LOCATIONS.flatMap((where) =>
    declared.filter((each) => each.in === where).map((each) => parameterOf(each, where, isSwagger)),
  ).filter(({ in: where, name }) =>
    where === 'header' ? !OWN_HEADERS.test(name.toLowerCase()) : where !== 'path' || inPath.includes(name),
  );
  const request = isSwagger
    ? requestBodyOf(declared, textsOf(source.consumes ?? root.consumes))
    : document.resolve(source.requestBody);
  if (method !== 'GET' && method !== 'HEAD') return { parameters, body: bodyOf(request, isSwagger) };
  if (request.required === true) throw new Inexpressible(`it needs a body, which a ${method} cannot have`);
  return { parameters, body: undefined };
}
