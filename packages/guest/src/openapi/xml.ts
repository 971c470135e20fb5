import type { XmlShape } from '@berth/contracts';
import { isNested, membersOf, textOf } from './spelling.ts';

const NAME = /^[\p{L}_][\p{L}\p{N}_.:-]*$/u;

const escaped = (value: unknown) =>
  textOf(value).replace(/[&<>"\t\r\n]/g, (mark) => `&#${mark.charCodeAt(0)};`);
const asText = (value: unknown) =>
  textOf(value).replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

/** The keys of a map are the caller's to choose. */
function nameOf({ name, prefix }: XmlShape, usual: string): string {
  const whole = (prefix ? `${prefix}:` : '') + (name ?? usual);
  if (!NAME.test(whole)) throw new Error(`${JSON.stringify(whole)} cannot be a name in XML.`);
  return whole;
}

const declarationOf = ({ namespace, prefix }: XmlShape) =>
  namespace ? ` xmlns${prefix ? `:${prefix}` : ''}="${escaped(namespace)}"` : '';

/** Writes a value as the `xml` keywords of its schema say. */
export function xmlOf(root: unknown, shapes: XmlShape[]): string {
  /** `attributes` are those of the nearest element around it. */
  function write(value: unknown, index: number | undefined, usual: string, attributes: Set<string>): string {
    const shape = shapes[index ?? -1] ?? { node: Array.isArray(value) ? 'none' : 'element' };
    if (shape.node === 'text') return asText(value);
    if (shape.node === 'cdata') return `<![CDATA[${textOf(value).replaceAll(']]>', ']]]]><![CDATA[>')}]]>`;
    if (shape.node === 'attribute') {
      attributes
        .add(shape.prefix ? declarationOf(shape) : '')
        .add(` ${nameOf(shape, usual)}="${escaped(value)}"`);
      return '';
    }
    if (shape.node === 'none' && index !== 0) return contentOf(value, shape, usual, attributes);
    const own = new Set([declarationOf(shape)]);
    const content = contentOf(value, shape, shape.name ?? usual, own);
    const name = nameOf(shape, usual);
    return `<${name}${[...own].join('')}>${content}</${name}>`;
  }

  function contentOf(value: unknown, shape: XmlShape, name: string, attributes: Set<string>): string {
    if (!isNested(value)) return asText(value);
    if (Array.isArray(value))
      return membersOf(value)
        .map(([, item]) => write(item, shape.items, name, attributes))
        .join('');
    // In the schema's order, which an XML schema's sequence insists on.
    const [declared, given] = [new Map(shape.properties), new Map(membersOf(value))];
    return [...new Set([...declared.keys(), ...given.keys()])]
      .map((key) => (given.has(key) ? write(given.get(key), declared.get(key), key, attributes) : ''))
      .join('');
  }

  return write(root, 0, 'root', new Set());
}
