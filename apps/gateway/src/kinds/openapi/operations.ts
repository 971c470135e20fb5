import type { JsonObject, OpenApiSettings } from '@berth/contracts';
import type { ApiDocument } from './document.ts';
import { type Named, withToolNames } from './names.ts';
import { BadDocument, Unsupported } from './problems.ts';
import { isObject, objectOf, textOf, textsOf } from './values.ts';

const METHODS = ['GET', 'PUT', 'POST', 'DELETE', 'OPTIONS', 'HEAD', 'PATCH', 'TRACE', 'QUERY'];
const SHARED = /^(summary|description|servers|parameters|additionalOperations|x-.*)$/;

export interface Operation extends Named {
  name: string;
  source: JsonObject;
  /** The path item, which holds what its operations share. */
  shared: JsonObject;
}

/** A key that is not a known method still counts as an operation if it has `responses`. */
function methodsIn(item: JsonObject): [method: string, source: unknown][] {
  const rank = (method: string) => (METHODS.includes(method) ? METHODS.indexOf(method) : METHODS.length);
  const own = Object.entries(item).filter(
    ([key, source]) =>
      METHODS.includes(key.toUpperCase()) || (!SHARED.test(key) && isObject(objectOf(source).responses)),
  );
  return [...own, ...Object.entries(objectOf(item.additionalOperations))]
    .map(([key, source]): [string, unknown] => [key.toUpperCase(), source])
    .toSorted(([a], [b]) => rank(a) - rank(b));
}

/** Named before any is filtered out, so that a filter changes no name. */
export function operationsIn(document: ApiDocument, warnings: string[]): Operation[] {
  const { paths, 'x-ms-paths': withQueries } = document.root;
  const found = Object.entries({ ...objectOf(paths), ...objectOf(withQueries) }).flatMap(([path, item]) => {
    if (path.startsWith('x-')) return [];
    try {
      const shared = document.resolve(item);
      return methodsIn(shared).map(([method, each]) => {
        const source = document.resolve(each);
        return { id: textOf(source.operationId), method, path, source, shared };
      });
    } catch (error) {
      if (!(error instanceof Unsupported)) throw error;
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
