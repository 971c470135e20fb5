import type { JsonObject, OpenApiSettings } from '@berth/contracts';
import { type ApiDocument, BadDocument, Inexpressible, objectOf, textOf, textsOf } from './document.ts';
import { type Named, withToolNames } from './names.ts';

const METHODS = ['get', 'put', 'post', 'delete', 'options', 'head', 'patch', 'trace'];

export interface Operation extends Named {
  name: string;
  source: JsonObject;
  /** The path item, which holds what its operations share. */
  shared: JsonObject;
}

/** Named before any is filtered out, so that a filter changes no name. */
export function operationsIn(document: ApiDocument, warnings: string[]): Operation[] {
  const found = Object.entries(objectOf(document.root.paths)).flatMap(([path, item]) => {
    if (path.startsWith('x-')) return [];
    try {
      const shared = document.resolve(item);
      return METHODS.filter((method) => shared[method]).map((method) => {
        const source = objectOf(shared[method]);
        return { id: textOf(source.operationId), method: method.toUpperCase(), path, source, shared };
      });
    } catch (error) {
      if (!(error instanceof Inexpressible)) throw error;
      warnings.push(`${path} is left out: ${error.message}.`);
      return [];
    }
  });
  return withToolNames(found);
}

const tagsOf = ({ source }: Operation) => textsOf(source.tags);
const namesOf = ({ id, name, method, path }: Operation) => [id ?? name, name, `${method} ${path}`];

export function chosenOf(all: Operation[], { tags = [], operations = [] }: OpenApiSettings): Operation[] {
  for (const [key, asked, of] of [
    ['tags', tags, tagsOf],
    ['operations', operations, namesOf],
  ] as const) {
    const known = new Set(all.flatMap(of));
    const unknown = asked.find((each) => !known.has(each));
    if (unknown === undefined) continue;
    const some = [...known].slice(0, 30).join(', ') + (known.size > 30 ? ' and more' : '');
    throw new BadDocument(`openapi.${key}: the document has no "${unknown}". It has ${some || 'none'}.`);
  }
  if (tags.length + operations.length === 0) return all;
  return all.filter(
    (each) =>
      tagsOf(each).some((tag) => tags.includes(tag)) ||
      namesOf(each).some((name) => operations.includes(name)),
  );
}
