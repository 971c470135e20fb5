import type { JsonObject, PlannedCredential, PlannedParameter } from '@berth/contracts';
import type { ApiDocument } from './document.ts';
import { FORM, type Media, mediaOf, MULTIPART } from './media-types.ts';
import type { Operation } from './operations.ts';
import { Unsupported, type Warn } from './problems.ts';
import { HEADER_NAME } from './security.ts';
import { spellingOf } from './spellings.ts';
import { isObject, isTrue, listOf, objectOf, textOf, textsOf } from './values.ts';

/** What an operation takes, the same for OpenAPI 3 and Swagger 2. Schemas are still the document's own. */
export interface Inputs {
  /** As it is sent, with a template for each path parameter. */
  path: string;
  parameters: Parameter[];
  body: Body | undefined;
}

export interface Parameter extends Omit<PlannedParameter, 'argument' | 'media'> {
  required: boolean;
  description: string | undefined;
  schema: unknown;
  content: Media | undefined;
}

export interface Body extends Media {
  required: boolean;
  description: string | undefined;
}

const LOCATIONS = ['path', 'query', 'querystring', 'header', 'cookie'] as const;
/** The document says elsewhere what these are, or they follow from the body. */
const DERIVED_HEADERS = /^(accept|content-(type|length))$/;
const OWN_HEADERS =
  /^(accept-encoding|(proxy-)?authorization|berth-.*|connection|cookie|expect|host|te|transfer-encoding|upgrade)$/;

function parameterOf(
  document: ApiDocument,
  source: JsonObject,
  where: Parameter['in'],
  warn: Warn,
): Parameter {
  const name = textOf(source.name) ?? (where === 'querystring' ? 'query' : '');
  if (!name || (where === 'header' && !HEADER_NAME.test(name)))
    throw new Unsupported(`one of its ${where} parameters has no usable name`);
  const content = mediaOf(document, source.content ?? (where === 'querystring' && { [FORM]: source }));
  const { example, deprecated, schema } = source;
  return {
    name,
    in: where,
    ...spellingOf(document, content ? {} : source, where, warn),
    // `produces` gives an Accept header where the caller does not.
    required:
      where === 'path' || (isTrue(source.required) && !(where === 'header' && /^accept$/i.test(name))),
    description: textOf(source.description),
    // Swagger 2 has the schema's keywords on the parameter itself.
    schema: isObject(schema) ? { example, deprecated, allOf: [schema] } : source,
    content,
  };
}

/** Swagger 2's body and form parameters, as the `requestBody` that OpenAPI 3 would have. */
function requestBodyOf(parameters: JsonObject[], consumes: string[], warn: Warn): JsonObject {
  const [body, ...others] = parameters.filter((each) => each.in === 'body').toReversed();
  const fields = parameters.filter((each) => each.in === 'formData');
  if (body) {
    const lost = [...others, ...fields].map(({ name }) => textOf(name));
    if (lost.length > 0) warn(`a request has one body, so ${lost.join(', ')} cannot be sent beside it`);
    const types = consumes.length > 0 ? consumes : ['application/json'];
    return { ...body, content: Object.fromEntries(types.map((type) => [type, { schema: body.schema }])) };
  }
  if (fields.length === 0) return {};
  const properties = Object.fromEntries(fields.map((field) => [textOf(field.name) ?? '', field]));
  const takes = (type: string) => consumes.some((each) => each.toLowerCase().startsWith(type));
  const hasFile = fields.some(({ type, items }) => type === 'file' || objectOf(items).type === 'file');
  const type = hasFile || (takes(MULTIPART) && !takes(FORM)) ? MULTIPART : FORM;
  return {
    required: fields.some(({ required }) => isTrue(required)),
    content: { [type]: { schema: { type: 'object', properties }, encoding: properties } },
  };
}

function bodyOf(document: ApiDocument, request: JsonObject, method: string, warn: Warn): Body | undefined {
  const media = mediaOf(document, request.content);
  const required = isTrue(request.required);
  if (media && method !== 'HEAD') return { ...media, required, description: textOf(request.description) };
  if (media && required) throw new Unsupported('it needs a body, which a HEAD cannot have');
  if (media) warn('a HEAD cannot have a body, so none is sent');
  else if (required || request.schema) warn('the body has no media type under `content`, so none is sent');
  return undefined;
}

/** Headers that carry credentials or frame the request are not arguments, so that no caller can set them. */
function isOffered({ in: where, name }: Parameter, path: string, isSwagger: boolean, warn: Warn): boolean {
  if (where === 'path' && !path.includes(`{${name}}`)) {
    warn(`the path has no place for the parameter "${name}", so it is not sent`);
    return false;
  }
  const header = where === 'header' ? name.toLowerCase() : '';
  if (header === 'authorization')
    warn(
      'the Authorization header is no argument. To send it, add a credential for bearer, basic or header:Authorization',
    );
  else if (OWN_HEADERS.test(header)) warn(`the ${name} header is set by Berth, and is no argument`);
  // Only OpenAPI 3 says to ignore a parameter named Accept.
  return !OWN_HEADERS.test(header) && (!DERIVED_HEADERS.test(header) || (isSwagger && header === 'accept'));
}

export function inputsOf(
  document: ApiDocument,
  operation: Operation,
  credentials: PlannedCredential[],
  warn: Warn,
): Inputs {
  const { source, shared, method } = operation;
  const { isSwagger, root } = document;
  const keyOf = (where: unknown, name = '') =>
    `${String(where)} ${where === 'header' ? name.toLowerCase() : name}`;
  const stated = [shared, source]
    .flatMap(({ parameters }) => listOf(parameters))
    .map((each) => document.resolve(each));
  const path = operation.path
    // Documents tell apart operations of one route by a fragment, which is never sent.
    .replace(/#.*/s, '')
    .replace(/(?<=\/):(\w+)/g, (whole, name: string) =>
      stated.some((each) => each.in === 'path' && each.name === name) ? `{${name}}` : whole,
    );
  const inPath = [...path.matchAll(/\{([^{}]+)\}/g)].map(([, name]) => ({
    name,
    in: 'path',
    type: 'string',
  }));
  // Later entries replace earlier ones, so `inPath` supplies only the parameters that the document forgot.
  const byKey = new Map<string, JsonObject>(
    [...inPath, ...stated].map((each) => [keyOf(each.in, textOf(each.name)), each]),
  );
  for (const { in: where, name } of credentials) byKey.delete(keyOf(where, name));
  const declared = [...byKey.values()];
  const places: unknown[] = isSwagger ? [...LOCATIONS, 'body', 'formData'] : [...LOCATIONS];
  const misplaced = declared.find((each) => !places.includes(each.in));
  if (misplaced)
    throw new Unsupported(
      `the \`in\` of its parameter "${textOf(misplaced.name) ?? ''}" must be one of ${places.join(', ')}`,
    );

  const parameters = LOCATIONS.flatMap((where) =>
    declared.filter((each) => each.in === where).map((each) => parameterOf(document, each, where, warn)),
  ).filter((parameter) => isOffered(parameter, path, isSwagger, warn));
  const request =
    isSwagger && !source.requestBody
      ? requestBodyOf(declared, textsOf(source.consumes ?? root.consumes), warn)
      : document.resolve(source.requestBody);
  return { path, parameters, body: bodyOf(document, request, method, warn) };
}
