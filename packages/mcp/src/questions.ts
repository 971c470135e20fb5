import type { McpContent } from './content.ts';
import type { JsonObject } from './host.ts';
import type { OutputOf, Schema } from './schema.ts';

export interface Keyed {
  /** Names the question. By default it is named after its text, which must then be the same in every attempt. */
  key?: string;
}

export type Elicited<T> =
  | { action: 'accept'; content: T }
  | { action: 'decline' | 'cancel'; content?: undefined };

export interface Elicit {
  /** Shows a form. Its fields are strings, numbers, booleans, enums and arrays of enums. */
  <S extends Schema>(message: string, schema: S, options?: Keyed): Promise<Elicited<OutputOf<S>>>;
  /** The same with a JSON Schema, which is sent as it is. The answer is not checked against it. */
  (request: Keyed & { message: string; requestedSchema: JsonObject }): Promise<Elicited<JsonObject>>;
  /** Sends the user to a page, for what must not pass through the client, such as a password. */
  (request: Keyed & { message: string; url: string }): Promise<Elicited<undefined>>;
}

export interface SampleRequest extends Keyed {
  messages: { role: 'user' | 'assistant'; content: string | McpContent | JsonObject | JsonObject[] }[];
  /** Defaults to 1024. */
  maxTokens?: number;
  systemPrompt?: string;
  temperature?: number;
  stopSequences?: string[];
  modelPreferences?: JsonObject;
  tools?: JsonObject[];
  toolChoice?: JsonObject;
}

export interface Sampled {
  /** The text blocks of `content`, joined. */
  text: string;
  content: JsonObject | JsonObject[];
  role: 'user' | 'assistant';
  model: string;
  stopReason?: string;
}

export interface Root {
  uri: string;
  name?: string;
}

export interface McpClient {
  /** As the client declared them. */
  readonly capabilities: JsonObject;
  readonly canElicit: boolean;
  readonly canSample: boolean;
  readonly hasRoots: boolean;
}
