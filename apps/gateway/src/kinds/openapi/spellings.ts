import type { JsonObject, PlannedParameter, Spelling } from '@berth/contracts';
import type { ApiDocument } from './document.ts';
import type { Warn } from './problems.ts';
import { booleanOf, isTrue, objectOf, textOf } from './values.ts';

type Location = PlannedParameter['in'];

/** The first style of each location is its default. */
const STYLES: Record<Location, [Spelling['style'], ...Spelling['style'][]]> = {
  path: ['simple', 'label', 'matrix'],
  query: ['form', 'spaceDelimited', 'pipeDelimited', 'deepObject'],
  querystring: ['form'],
  header: ['simple'],
  cookie: ['form', 'cookie'],
};
const COLLECTIONS = new Map<unknown, Spelling['style']>([
  ['ssv', 'spaceDelimited'],
  ['tsv', 'tabDelimited'],
  ['pipes', 'pipeDelimited'],
]);

function swaggerSpelling({ collectionFormat, items }: JsonObject, where: Location): Spelling {
  const inner: Spelling['style'][] = [];
  for (let list = objectOf(items); list.type === 'array'; list = objectOf(list.items))
    inner.push(COLLECTIONS.get(list.collectionFormat) ?? 'simple');
  return {
    style: COLLECTIONS.get(collectionFormat) ?? STYLES[where][0],
    explode: collectionFormat === 'multi',
    ...(inner.length > 0 && { inner }),
  };
}

/** `source` is a parameter, or a form field's encoding, which is serialized like a query parameter. */
export function spellingOf(document: ApiDocument, source: JsonObject, where: Location, warn: Warn): Spelling {
  if (document.isSwagger) return swaggerSpelling(source, where);
  const stated = textOf(source.style);
  const known = STYLES[where].find((each) => each.toLowerCase() === stated?.toLowerCase());
  const style = known ?? STYLES[where][0];
  if (stated && !known) warn(`OpenAPI has no style "${stated}" for a ${where}, so "${style}" is used`);
  // In a query, `simple` can only mean a list with commas.
  const explodes = (style === 'form' || style === 'cookie') && stated !== 'simple';
  const allowReserved = isTrue(source.allowReserved) && (where === 'query' || document.version >= 3.2);
  return { style, explode: booleanOf(source.explode) ?? explodes, ...(allowReserved && { allowReserved }) };
}
