import type * as contracts from '@berth/contracts';
import { CUT_MARK } from '@berth/contracts/attributes';
import { isExactNumber, parseExact } from '@berth/exact-json';

export const NOT_CAPTURED: typeof contracts.NOT_CAPTURED = '[not captured]';

export interface TextBlock {
  text: string;
  isJson: boolean;
}

export function splitCut(captured: string): { json: string; isCut: boolean } {
  const isCut = captured.endsWith(CUT_MARK);
  return { json: isCut ? captured.slice(0, -CUT_MARK.length) : captured, isCut };
}

export function parse(text: string): unknown {
  try {
    return parseExact(text);
  } catch {
    return undefined;
  }
}

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !isExactNumber(value);

/** The body of a function's request or response, if it was recorded. */
export function bodyBlocksOf(json: string): TextBlock[] | undefined {
  const message = parse(json);
  const text = isObject(message) ? message.body : undefined;
  return typeof text === 'string' ? [{ text, isJson: isObject(parse(text)) }] : undefined;
}

/** The texts of a tool's result or of a resource, if it holds nothing else. In the JSON they are escaped and hard to read. */
export function textBlocksOf(json: string): TextBlock[] | undefined {
  const result = parse(json);
  const blocks = isObject(result) ? (result.content ?? result.contents) : undefined;
  if (!Array.isArray(blocks) || blocks.length === 0) return undefined;
  const texts = blocks.map((block: unknown) => (isObject(block) ? block.text : undefined));
  if (!texts.every((text) => typeof text === 'string')) return undefined;
  return texts.map((text) => ({ text, isJson: isObject(parse(text)) }));
}
