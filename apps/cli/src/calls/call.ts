import { text } from 'node:stream/consumers';
import { isJsonObject, STATE_LOST, TASK_REQUIRED } from '@berth/contracts';
import { parseExact } from '@berth/exact-json';
import {
  type CallToolResult,
  Client,
  type ContentBlock,
  type Progress,
  type Tool,
} from '@modelcontextprotocol/client';
import { TASKS_EXTENSION_ID, TasksClientExtension } from '@modelcontextprotocol/client/ext/tasks';
import { tokenFor } from '../account/credentials.ts';
import { openProject } from '../account/open-project.ts';
import { readLogin } from '../account/saved-login.ts';
import { CliError, EXIT, messageOf } from '../errors.ts';
import type { ClientOptions } from '../options.ts';
import { Interrupted } from '../terminal/ask.ts';
import { note, print, printJson, sanitize, warn } from '../terminal/output.ts';
import { step } from '../terminal/steps.ts';
import { suggestion } from '../terminal/suggestion.ts';
import { CLIENT_INFO } from '../version.ts';
import { Answerer, type AnswerOptions } from './answerer.ts';
import { followTask } from './follow-task.ts';
import { httpTransport, isUrl, Refusal, serverUrl } from './http-transport.ts';
import { toolInput } from './tool-input.ts';
import { unwrapNumbers } from './wrapped-numbers.ts';

export interface CallOptions extends ClientOptions, AnswerOptions {
  header?: string[];
}

/** The longest timer there is. The platform has the limits on how long a call may take. */
const NO_TIMEOUT_MS = 2 ** 31 - 1;
/** In this revision a closed connection cancels the call, so Ctrl-C needs handling only for a task. */
const PROTOCOL = '2026-07-28';
const MOST_ROUNDS = 1000;

async function endpointOf(server: string, options: CallOptions) {
  if (isUrl(server)) {
    const url = serverUrl(server);
    return { url, token: tokenFor(url, process.env, readLogin) };
  }
  const api = await openProject(options);
  return { url: api.endpointOf(server), token: api.token };
}

/** A call that waits for a person repeats one message, with a count that creeps up from nothing only because it must rise. */
const isReminder = ({ progress, total, message }: Progress) =>
  total === undefined && progress < 0.001 && message?.includes('/console/approvals/') === true;

function showingProgress(update: (text: string) => void): (progress: Progress) => void {
  let reminder: string | undefined;
  return (given) => {
    const { progress, total, message = '' } = given;
    if (!isReminder(given))
      update(`[${progress}${total === undefined ? '' : `/${total}`}] ${message}`.trimEnd());
    else if (message !== reminder) update((reminder = message));
  };
}

function describeBlock(block: ContentBlock): string {
  if (block.type === 'text') return block.text;
  if (block.type === 'resource_link') return `[link: ${block.uri}]`;
  if (block.type !== 'resource') return `[${block.mimeType}; --json has its data]`;
  return 'text' in block.resource ? block.resource.text : `[${block.resource.uri}; --json has its data]`;
}

function describeResult({ content, structuredContent }: CallToolResult): string {
  if (content.length === 0 && structuredContent !== undefined)
    return JSON.stringify(structuredContent, null, 2);
  const shown = content.map(describeBlock).join('\n');
  return process.stdout.isTTY ? sanitize(shown) : shown;
}

/** The SDK wraps what our transport and our handlers throw. */
function explained(error: unknown): CliError {
  for (let cause = error; cause instanceof Error; cause = cause.cause) {
    if (cause instanceof Interrupted) process.exit(EXIT.interrupted);
    if (cause instanceof CliError) return cause;
  }
  return new CliError(messageOf(error), 'call_failed');
}

/** The capabilities for whose lack the server refused a call. */
function lacking(error: unknown) {
  const data = error instanceof Refusal ? error.rpcError?.data : undefined;
  return isJsonObject(data) && isJsonObject(data.requiredCapabilities) ? data.requiredCapabilities : {};
}

function newClient(answerer: Answerer, tasks: TasksClientExtension | undefined): Client {
  const client = new Client(CLIENT_INFO, {
    versionNegotiation: { mode: { pin: PROTOCOL } },
    capabilities: answerer.capabilities,
    extensions: tasks && [tasks],
    inputRequired: { maxRounds: MOST_ROUNDS },
    // A result is shown as it came. Its large numbers are strings at this point, which its schema would refuse.
    jsonSchemaValidator: {
      getValidator: () => (data) => ({ valid: true, data: data as never, errorMessage: undefined }),
    },
  });
  answerer.serve(client);
  return client;
}

async function findTool(client: Client, name: string): Promise<Tool> {
  const { tools } = await client.listTools();
  const tool = tools.find((it) => it.name === name);
  if (tool) return tool;
  const names = tools.map((it) => it.name);
  const hint = suggestion(name, names, 'The server has none.');
  throw new CliError(`Unknown tool: ${name}. ${hint}`, 'not_found');
}

export async function call(
  server: string,
  tool: string,
  input: string[],
  options: CallOptions,
): Promise<void> {
  const words = await Promise.all(
    input.map(async (word) => (word === '-' ? await text(process.stdin) : word)),
  );
  const { url, token } = await endpointOf(server, options);
  const answerer = new Answerer(options);

  async function attempt(tasks?: TasksClientExtension): Promise<CallToolResult> {
    const client = newClient(answerer, tasks);
    try {
      await client.connect(httpTransport(url, token, options.header));
      const { inputSchema, _meta: meta } = await findTool(client, tool);
      if (!tasks && meta?.[TASK_REQUIRED] === true) return await attempt(new TasksClientExtension());
      const params = { name: tool, arguments: toolInput(words, inputSchema) };
      return await step(tasks ? `Running ${tool} as a task` : `Calling ${tool}`, async (update, pause) => {
        answerer.pause = pause;
        const watching = { timeout: NO_TIMEOUT_MS, onprogress: showingProgress(update) };
        if (!tasks) return await client.callTool(params, watching);
        const outcome = await tasks.callTool(params, watching);
        return outcome.kind === 'task'
          ? await followTask(tasks, outcome.task.taskId, answerer, update)
          : outcome.result;
      });
    } catch (error) {
      throw explained(error);
    } finally {
      await client.close();
    }
  }

  // A direct call streams all its progress and ends without a poll's delay, so Tasks are only for a tool that insists.
  // Where the list does not show that, as at a server that is not Berth's, the refusal does.
  const outcome = await attempt()
    .catch((error: unknown) => {
      const { extensions } = lacking(error);
      if (!isJsonObject(extensions) || !(TASKS_EXTENSION_ID in extensions)) throw error;
      return attempt(new TasksClientExtension());
    })
    .catch((error: unknown) => {
      const { elicitation, sampling, roots } = lacking(error);
      if (!(elicitation ?? sampling ?? roots)) throw error;
      const flag = roots ? '--root' : '--answer';
      throw new CliError(`${messageOf(error)} Pass ${flag}, or call it from a terminal.`, 'unanswered');
    });
  const result = parseExact(unwrapNumbers(JSON.stringify(outcome))) as CallToolResult;

  if (answerer.words.length > 0) warn(`No question took ${answerer.words.length} of the answers.`);
  const lost = result._meta?.[STATE_LOST];
  if (typeof lost === 'string' && !options.json) note(lost);
  if (result.isError) process.exitCode = EXIT.failed;
  if (options.json) printJson(result);
  else (result.isError ? note : print)(describeResult(result));
}
