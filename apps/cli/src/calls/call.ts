import { text } from 'node:stream/consumers';
import { STATE_LOST } from '@berth/contracts';
import { parseExact } from '@berth/exact-json';
import { type CallToolResult, Client, type ContentBlock, type Progress } from '@modelcontextprotocol/client';
import { tokenFor } from '../account/credentials.ts';
import { openProject } from '../account/open-project.ts';
import { readLogin } from '../account/saved-login.ts';
import { CliError, EXIT, messageOf } from '../errors.ts';
import type { ClientOptions } from '../options.ts';
import { harmless, note, print, printJson } from '../terminal/output.ts';
import { step } from '../terminal/steps.ts';
import { suggestion } from '../terminal/suggestion.ts';
import { CLIENT_INFO } from '../version.ts';
import { httpTransport, isUrl, serverUrl } from './http-transport.ts';
import { toolInput } from './tool-input.ts';
import { unwrapNumbers } from './wrapped-numbers.ts';

export interface CallOptions extends ClientOptions {
  header?: string[];
}

/** The longest timer there is. The platform has the limits on how long a call may take. */
const NO_TIMEOUT_MS = 2 ** 31 - 1;
/** In this revision a closed connection cancels the call, so Ctrl-C needs no handling. */
const PROTOCOL = '2026-07-28';

async function transportTo(server: string, options: CallOptions) {
  if (isUrl(server)) {
    const url = serverUrl(server);
    return httpTransport(url, tokenFor(url, process.env, readLogin), options.header);
  }
  const project = await openProject(options);
  return httpTransport(project.endpointOf(server), project.token, options.header);
}

const describeProgress = ({ progress, total, message = '' }: Progress) =>
  `[${progress}${total === undefined ? '' : `/${total}`}] ${message}`.trimEnd();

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
  return process.stdout.isTTY ? harmless(shown) : shown;
}

/** The SDK wraps what our transport throws. */
function explained(error: unknown): CliError {
  for (let cause = error; cause instanceof Error; cause = cause.cause)
    if (cause instanceof CliError) return cause;
  return new CliError(messageOf(error), 'call_failed');
}

async function callTool(client: Client, name: string, words: string[]): Promise<CallToolResult> {
  const { tools } = await client.listTools();
  const tool = tools.find((it) => it.name === name);
  if (!tool) {
    const names = tools.map((it) => it.name);
    const hint = suggestion(name, names, 'The server has none.');
    throw new CliError(`Unknown tool: ${name}. ${hint}`, 'not_found');
  }
  const input = toolInput(words, tool.inputSchema);
  return await step(`Calling ${name}`, (update) =>
    client.callTool(
      { name, arguments: input },
      { timeout: NO_TIMEOUT_MS, onprogress: (progress) => update(describeProgress(progress)) },
    ),
  );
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
  const transport = await transportTo(server, options);
  const client = new Client(CLIENT_INFO, {
    versionNegotiation: { mode: { pin: PROTOCOL } },
    // A result is shown as it came. Its large numbers are strings at this point, which its schema would refuse.
    jsonSchemaValidator: {
      getValidator: () => (data) => ({ valid: true, data: data as never, errorMessage: undefined }),
    },
  });
  let result: CallToolResult;
  try {
    await client.connect(transport);
    result = parseExact(unwrapNumbers(JSON.stringify(await callTool(client, tool, words)))) as CallToolResult;
  } catch (error) {
    throw explained(error);
  } finally {
    await client.close();
  }

  const lost = result._meta?.[STATE_LOST];
  if (typeof lost === 'string' && !options.json) note(lost);
  if (result.isError) process.exitCode = EXIT.failed;
  if (options.json) printJson(result);
  else (result.isError ? note : print)(describeResult(result));
}
