import type { Answers } from '@berth/contracts';
import { REFUSED_ANSWER } from '@berth/contracts/wire-names';
import { parseExact } from '@berth/exact-json';
import type { JsonObject, Question } from '@berth/mcp/runtime';
import { nextTurn } from './host.ts';

const MOST_PER_ROUND = 64;
/** Even the shortest question counts, so at most 4,096 are open. */
const [MOST_OPEN_CHARACTERS, QUESTION_CHARACTERS] = [32 * 1024 * 1024, 8192];

type Open = PromiseWithResolvers<JsonObject> & { question: Question; characters: number };

function unwrapped(answer: JsonObject): JsonObject {
  const refusal = answer[REFUSED_ANSWER] as { message: string } | undefined;
  if (refusal) throw new Error(`The client did not answer: ${refusal.message}`);
  return answer;
}

/** One call's questions. Those asked in the same turn go out together, as one round. */
export class OpenQuestions {
  readonly #open = new Map<string, Open>();
  /** From when a round is planned until its answers have come. */
  #inRound = false;

  /** `known` holds answers that came with the call: from an earlier attempt, or a client that saw them coming. */
  constructor(
    private readonly known: Answers,
    private readonly send: (questions: Record<string, Question>) => void,
  ) {}

  async ask(key: string, question: Question): Promise<JsonObject> {
    if (Object.hasOwn(this.known, key)) return unwrapped(this.known[key] as JsonObject);
    // Copied now, so that what cannot be sent fails in the code that asked.
    const json = JSON.stringify(question);
    const characters = json.length + QUESTION_CHARACTERS;
    if (
      [...this.#open.values()].reduce((sum, each) => sum + each.characters, characters) > MOST_OPEN_CHARACTERS
    )
      throw new Error('The call has too many questions open.');
    const open = {
      ...Promise.withResolvers<JsonObject>(),
      question: parseExact(json) as Question,
      characters,
    };
    this.#open.set(key, open);
    void this.#planRound();
    return unwrapped(await open.promise);
  }

  /** Whatever is left unanswered is asked again. */
  answer(answers: Answers): void {
    for (const [key, answer] of Object.entries(answers)) {
      this.#open.get(key)?.resolve(answer);
      this.#open.delete(key);
    }
    this.#inRound = false;
    void this.#planRound();
  }

  abandon(reason: unknown): void {
    for (const { reject } of this.#open.values()) reject(reason);
    this.#open.clear();
  }

  async #planRound(): Promise<void> {
    if (this.#inRound || this.#open.size === 0) return;
    this.#inRound = true;
    await nextTurn();
    const round = [...this.#open].slice(0, MOST_PER_ROUND).map(([key, { question }]) => [key, question]);
    if (round.length > 0) this.send(Object.fromEntries(round) as Record<string, Question>);
  }
}
