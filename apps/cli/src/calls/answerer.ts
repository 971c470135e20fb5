import { basename, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Question } from '@berth/contracts';
import type {
  Client,
  ClientCapabilities,
  CreateMessageRequestParams,
  CreateMessageResult,
  ElicitRequestParams,
  ElicitResult,
  ListRootsResult,
} from '@modelcontextprotocol/client';
import { CliError } from '../errors.ts';
import { prompt } from '../terminal/ask.ts';
import { note } from '../terminal/output.ts';
import type { Pause } from '../terminal/steps.ts';
import { askAtTerminal, describeFields, type Form, takeAnswer } from './forms.ts';

export interface AnswerOptions {
  answer?: string[];
  root?: string[];
}

const NO_ANSWER = 'Give the answer with --answer, or call it from a terminal.';

/** Answers a tool's questions in the order they come: from `--answer` while those last, and then at the terminal. */
export class Answerer {
  /** Those that no question has taken yet. */
  readonly words: string[];
  /** Only what can be answered is declared, since a tool may have another way for a client that cannot. */
  readonly capabilities: ClientCapabilities;
  pause: Pause = (work) => work();
  readonly #roots: string[];
  readonly #hasTerminal = process.stdin.isTTY && process.stderr.isTTY;
  #last: Promise<unknown> = Promise.resolve();

  constructor({ answer = [], root = [] }: AnswerOptions) {
    this.words = [...answer];
    this.#roots = root.map((path) => resolve(path));
    const canAnswer = this.#hasTerminal || answer.length > 0;
    this.capabilities = {
      ...(canAnswer && { elicitation: { form: {}, url: {} }, sampling: {} }),
      ...((canAnswer || root.length > 0) && { roots: {} }),
    };
  }

  serve(client: Client): void {
    const { elicitation, roots } = this.capabilities;
    if (roots) client.setRequestHandler('roots/list', () => this.#listRoots());
    if (!elicitation) return;
    client.setRequestHandler('elicitation/create', ({ params }) => this.#elicit(params));
    client.setRequestHandler('sampling/createMessage', ({ params }) => this.#sample(params));
  }

  /** For a task's questions, which the SDK does not hand to the client's handlers. */
  async answer({ method, params }: Question) {
    if (method === 'roots/list') return this.#listRoots();
    return await (method === 'elicitation/create'
      ? this.#elicit(params as ElicitRequestParams)
      : this.#sample(params as CreateMessageRequestParams));
  }

  #listRoots(): ListRootsResult {
    return { roots: this.#roots.map((path) => ({ uri: pathToFileURL(path).href, name: basename(path) })) };
  }

  #elicit(params: ElicitRequestParams): Promise<ElicitResult> {
    const form = params.mode === 'url' ? undefined : (params.requestedSchema as Form);
    const question = params.mode === 'url' ? `${params.message} Open ${params.url}` : params.message;
    return this.#inTurn(`The tool asks: ${question}`, async () => {
      try {
        if (this.words.length > 0) return takeAnswer(this.words, form);
        if (this.#hasTerminal) return await askAtTerminal(form);
        throw new CliError(NO_ANSWER);
      } catch (error) {
        if (!(error instanceof CliError)) throw error;
        const fields = form && describeFields(form);
        throw new CliError(
          `The tool asks: ${question}\n${fields ? `Its fields are ${fields}. ` : ''}${error.message}`,
          'unanswered',
        );
      }
    });
  }

  /** The CLI has no model, so the person speaks for one. */
  #sample({ messages }: CreateMessageRequestParams): Promise<CreateMessageResult> {
    const said = messages
      .flatMap(({ content }) => content)
      .map((block) => (block.type === 'text' ? block.text : `[${block.type}]`));
    const question = `The tool asks the model: ${said.join('\n')}`;
    return this.#inTurn(question, async () => {
      const text =
        this.words.shift() ??
        (this.#hasTerminal ? await prompt('input', { message: 'Its reply' }) : undefined);
      if (text === undefined) throw new CliError(`${question}\n${NO_ANSWER}`, 'unanswered');
      return { role: 'assistant', model: 'berth call', content: { type: 'text', text } };
    });
  }

  /** A tool may ask several things at once. After a failure, none of the rest is asked. */
  #inTurn<T>(question: string, work: () => Promise<T>): Promise<T> {
    const answer = this.#last.then(() =>
      this.pause(() => {
        if (this.words.length > 0 || this.#hasTerminal) note(question);
        return work();
      }),
    );
    this.#last = answer;
    return answer;
  }
}
