import type { JsonObject, XmlShape } from '@berth/contracts';
import type { ApiDocument } from './document.ts';
import { isTrue, listOf, objectOf, textOf } from './values.ts';

const NODES = ['element', 'attribute', 'text', 'cdata', 'none'] as const;
const MOST_SHAPES = 2000;

/** What the `xml` keywords of a schema say. The root is named after its component, or else `rootName`. */
export function xmlShapesOf(document: ApiDocument, root: unknown, rootName: string): XmlShape[] {
  const shapes: XmlShape[] = [];
  const indexes = new Map<unknown, number>();

  function partsOf(schema: unknown): JsonObject[] {
    const found = new Set([objectOf(schema)]);
    for (const { $ref, allOf, oneOf, anyOf } of found) {
      if (typeof $ref === 'string') found.add(objectOf(document.target($ref)));
      for (const part of [allOf, oneOf, anyOf].flatMap(listOf)) found.add(objectOf(part));
    }
    return [...found];
  }

  function indexOf(schema: unknown): number {
    const known = indexes.get(schema) ?? (shapes.length >= MOST_SHAPES ? -1 : undefined);
    if (known !== undefined) return known;
    const parts = partsOf(schema);
    const xml = objectOf(parts.find((part) => part.xml)?.xml);
    const items = parts.find((part) => part.items)?.items;
    const usual = isTrue(xml.attribute) ? 'attribute' : items && !isTrue(xml.wrapped) ? 'none' : 'element';
    const shape: XmlShape = {
      name: textOf(xml.name),
      prefix: textOf(xml.prefix),
      namespace: textOf(xml.namespace),
      node: NODES.find((node) => node === xml.nodeType) ?? usual,
    };
    const index = shapes.push(shape) - 1;
    indexes.set(schema, index);
    if (items) shape.items = indexOf(items);
    const properties = parts.flatMap((part) => Object.entries(objectOf(part.properties)));
    if (properties.length > 0) shape.properties = properties.map(([name, each]) => [name, indexOf(each)]);
    return index;
  }

  indexOf(root);
  const component = textOf(objectOf(root).$ref)?.split('/').at(-1);
  return shapes.map((shape, index) =>
    index === 0 ? { ...shape, name: shape.name ?? component ?? rootName } : shape,
  );
}
