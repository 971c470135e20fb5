import type * as contracts from '@berth/contracts';
import { CUT_MARK } from '@berth/contracts/attributes';
import { isJsonObject, listOf, objectOf, parseJson } from '../../api/json.ts';

export const NOT_CAPTURED: typeof contracts.NOT_CAPTURED = '[not captured]';

export interface TextBlock {
  text: string;
  isJson: boolean;
}

export function splitCut(captured: string): { json: string; isCut: boolean } {
  const isCut = captured.endsWith(CUT_MARK);
  return { json: isCut ? captured.slice(0, -CUT_MARK.length) : captured, isCut };
}

const blockOf = (text: string): TextBlock => {
  const value = parseJson(text);
  return { text, isJson: isJsonObject(value) || Array.isArray(value) };
};

/** The body of a function's request or response, if it was recorded. */
export function bodyBlocksOf(json: string): TextBlock[] | undefined {
  const { body } = objectOf(parseJson(json));
  return typeof body === 'string' ? [blockOf(body)] : undefined;
}

/** The texts of a tool's result or of a resource, if it holds nothing else. In the JSON they are escaped and hard to read. */
export function textBlocksOf(json: string): TextBlock[] | undefined {
  const { content, contents } = objectOf(parseJson(json));
  const texts = listOf(content ?? contents).map((block) => objectOf(block).text);
  return texts.length > 0 && texts.every((text) => typeof text === 'string') ? texts.map(blockOf) : undefined;
}
