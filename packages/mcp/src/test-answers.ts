import type { Call, JsonObject } from './host.ts';
import type { Root } from './questions.ts';
import type { Awaitable } from './values.ts';

export interface PlayedClient {
  /** Plays the user. The client declares only the capabilities that it is given a handler for. */
  onElicit?: (
    request: JsonObject,
  ) => Awaitable<{ action: 'accept' | 'decline' | 'cancel'; content?: JsonObject }>;
  /** Plays the model, and returns its text. */
  onSample?: (request: JsonObject) => Awaitable<string>;
  roots?: Root[];
  /** Steps' results, as JSON text by name. Calls that share a map are attempts of one task. */
  steps?: Map<string, string>;
}

/** The parts of a call that a real client and the platform would supply. */
export function playClient({
  onElicit,
  onSample,
  roots,
  steps,
}: PlayedClient): Pick<Call, 'capabilities' | 'ask' | 'steps'> {
  return {
    capabilities: {
      ...(onElicit && { elicitation: { form: {}, url: {} } }),
      ...(onSample && { sampling: {} }),
      ...(roots && { roots: {} }),
    },
    async ask(_key, { method, params = {} }) {
      if (method === 'roots/list') return { roots };
      if (method === 'elicitation/create') return { ...(await onElicit?.(params)) };
      return { role: 'assistant', model: 'test', content: { type: 'text', text: await onSample?.(params) } };
    },
    steps: steps && {
      recall: (name) => steps.get(name),
      remember: async (name, json) => void steps.set(name, json),
    },
  };
}
