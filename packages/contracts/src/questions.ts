import { withPlainNumbers } from '@berth/exact-json';
import {
  CreateMessageResultWithToolsSchema,
  ElicitResultSchema,
  ListRootsResultSchema,
} from '@modelcontextprotocol/core';
import { z } from 'zod';
import { isJsonObject, JsonObject, RpcError } from './json.ts';
import { REFUSED_ANSWER } from './wire-names.ts';

const MOST_QUESTIONS = 64;

/** What a call wants from its client: an answer from the user or the model, or the client's roots. */
export const Question = z.object({
  method: z.enum(['elicitation/create', 'sampling/createMessage', 'roots/list']),
  params: JsonObject.optional(),
});
export type Question = z.infer<typeof Question>;

/** One round's, by key. A call never uses a key twice. */
export const Questions = z.record(z.string().max(200), Question).refine((questions) => {
  const { length } = Object.keys(questions);
  return length > 0 && length <= MOST_QUESTIONS;
});
export type Questions = z.infer<typeof Questions>;

export const Answers = z.record(z.string(), JsonObject);
export type Answers = z.infer<typeof Answers>;

const ClientsAnswer = z.union([
  ElicitResultSchema,
  CreateMessageResultWithToolsSchema,
  ListRootsResultSchema,
  z.object({ [REFUSED_ANSWER]: RpcError }),
]);

/** What is no answer of any kind is left out, so its question is asked again. */
export function usableAnswers(given: unknown): Answers {
  const entries = isJsonObject(given) ? Object.entries(given).slice(0, MOST_QUESTIONS * 4) : [];
  return Object.fromEntries(
    entries.filter(([, answer]) => ClientsAnswer.safeParse(withPlainNumbers(answer)).success),
  ) as Answers;
}
