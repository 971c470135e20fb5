import type { Call, JsonObject, Question } from '../host.ts';
import type { Elicited, Keyed, Root, Sampled, SampleRequest } from '../questions.ts';
import { describeIssues, type Schema } from '../schema.ts';
import { checkCanBeAsked } from './capabilities.ts';
import { checkedSchema, toJsonSchema } from './json-schema.ts';
import { enclosingStep, numbered } from './steps.ts';

const KEY = /^[a-zA-Z0-9][\w.:-]{0,99}$/;
const DEFAULT_MAX_TOKENS = 1024;

/**
 * A later attempt finds an answer by its key. Counting the questions would not do: branches that run in
 * parallel may ask in another order, and would then get each other's answers.
 */
function keyOf(call: Call, question: Question, given: string | undefined): string {
  if (given !== undefined && !KEY.test(given))
    throw new TypeError("A question's key is up to 100 letters, digits and . : - _");
  const digest = () =>
    process
      .getBuiltinModule('node:crypto')
      .createHash('sha256')
      .update(enclosingStep(call) + JSON.stringify(question));
  return numbered(
    call,
    'question',
    given ?? `${question.method.split('/')[0]}-${digest().digest('hex').slice(0, 12)}`,
  );
}

async function ask(
  call: Call,
  question: Question,
  key: string | undefined,
  expected: string,
): Promise<JsonObject> {
  checkCanBeAsked(call.capabilities, question);
  const answer = await call.ask(keyOf(call, question, key), question);
  if (!(expected in answer))
    throw new TypeError(`The client's answer to ${question.method} has no ${expected}.`);
  return answer;
}

async function elicitForm(
  call: Call,
  message: string,
  given: unknown,
  { key }: Keyed = {},
): Promise<Elicited<unknown>> {
  const source = 'The second argument of ctx.elicit()';
  const schema: Schema = checkedSchema(source, given);
  const { properties = {}, required } = toJsonSchema(source, schema, 'input', []);
  const answer = await elicit(call, {
    key,
    message,
    requestedSchema: { type: 'object', properties, required },
  });
  if (answer.action !== 'accept') return answer;
  const parsed = await schema['~standard'].validate(answer.content);
  if (parsed.issues)
    throw new TypeError(`The user's answer does not fit the form: ${describeIssues(parsed.issues)}`);
  return { action: 'accept', content: parsed.value };
}

export async function elicit(
  call: Call,
  first: string | (Keyed & JsonObject),
  schema?: unknown,
  options?: Keyed,
): Promise<Elicited<unknown>> {
  if (typeof first === 'string') return await elicitForm(call, first, schema, options);
  const { key, ...request } = first;
  const isPage = typeof request.url === 'string';
  if (typeof request.message !== 'string' || !(isPage || request.requestedSchema))
    throw new TypeError(
      'Write ctx.elicit(message, schema), or pass a message with a requestedSchema or a url.',
    );
  const params = isPage ? { ...request, mode: 'url' } : request;
  const { action, content } = await ask(call, { method: 'elicitation/create', params }, key, 'action');
  if (action !== 'accept') return { action: action === 'decline' ? 'decline' : 'cancel' };
  return { action, content: isPage ? undefined : (content ?? {}) };
}

export async function sample(call: Call, given: string | SampleRequest): Promise<Sampled> {
  const { key, messages, ...rest }: SampleRequest =
    typeof given === 'string' ? { messages: [{ role: 'user', content: given }] } : given;
  const params = {
    maxTokens: DEFAULT_MAX_TOKENS,
    ...rest,
    messages: messages.map(({ role, content }) => ({
      role,
      content: typeof content === 'string' ? { type: 'text', text: content } : content,
    })),
  };
  const answer = (await ask(
    call,
    { method: 'sampling/createMessage', params },
    key,
    'model',
  )) as unknown as Sampled;
  const texts = [answer.content].flat().flatMap((block) => (block.type === 'text' ? [block.text] : []));
  return { ...answer, text: texts.join('') };
}

export async function listRoots(call: Call, { key }: Keyed = {}): Promise<Root[]> {
  return (await ask(call, { method: 'roots/list', params: {} }, key, 'roots')).roots as Root[];
}
