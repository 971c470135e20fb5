import { isJsonObject, type JsonObject, type Reply } from '@berth/contracts';
import type { StoredTask } from '@berth/db';
import type { LiveServer } from '../../servers/live-server.ts';
import { statusMessage } from './status-message.ts';
import { shapesOf } from '../../servers/policy/tool-shapes.ts';
import { viewOf } from '../tool-view.ts';

/**
 * A handle is a result that names a running task. With it, a client that lacks Tasks support and times out
 * after a minute can still get a long call's result.
 */

const PENDING = 'pending_task';
/** With any other keyword at its root, a schema might refuse a handle even after it has been widened. */
const PLAIN_KEYWORDS = new Set([
  'type',
  'properties',
  'required',
  'additionalProperties',
  '$schema',
  '$defs',
  'definitions',
  'title',
  'description',
]);

const PENDING_SCHEMA = {
  type: 'object',
  description: 'Present, in place of everything else, while the call is still running',
  properties: { task_id: { type: 'string' }, next: { type: 'string' } },
  required: ['task_id', 'next'],
};

const waitTool = (name: string) => ({
  name,
  description:
    "Waits for a call that is still running, and returns that call's result. If it says that the task is still running, call it again.",
  inputSchema: {
    type: 'object',
    properties: {
      task_id: { type: 'string', description: 'The id that the call gave you' },
      cancel: { type: 'boolean', description: 'Stop the task instead. Only if the user no longer wants it' },
    },
    required: ['task_id'],
  },
  annotations: {
    title: 'Wait for a task',
    destructiveHint: false,
    idempotentHint: true,
    openWorldHint: false,
  },
});

const canBeWidened = (schema: unknown): schema is JsonObject =>
  isJsonObject(schema) &&
  schema.type === 'object' &&
  Object.keys(schema).every((keyword) => PLAIN_KEYWORDS.has(keyword)) &&
  !(isJsonObject(schema.properties) && PENDING in schema.properties);

/** Clients check every successful result against the output schema, so the schema must admit a handle. */
function widened(tool: JsonObject): JsonObject {
  if (!canBeWidened(tool.outputSchema)) return tool;
  const { required, properties, ...rest } = tool.outputSchema;
  const outputSchema = {
    ...rest,
    properties: { ...(properties as JsonObject | undefined), [PENDING]: PENDING_SCHEMA },
    ...(Array.isArray(required) && required.length > 0 && { anyOf: [{ required }, { required: [PENDING] }] }),
  };
  return { ...tool, outputSchema };
}

/** Adds the wait tool to a list, and lets the output schemas of long-running tools admit a handle. */
export function withHandles(server: LiveServer, tools: JsonObject[]): JsonObject[] {
  const view = viewOf(server);
  const isLong = ({ name }: JsonObject) => view.mayWait(name as string);
  if (server.settings.handoff === 'never' || server.waitsBy || !tools.some(isLong)) return tools;
  return [...tools.map((tool) => (isLong(tool) ? widened(tool) : tool)), waitTool(server.waitTool)];
}

/** Handles are recognised by identity, because a server could copy their content. */
const handles = new WeakSet<JsonObject>();

export const isHandle = (reply: Reply) => 'result' in reply && handles.has(reply.result);

/** Builds a handle. `called` is the definition of the tool that was called, and `page` is the approval page's URL. */
export function handleFor(
  server: LiveServer,
  task: StoredTask,
  called: JsonObject | undefined,
  page: string,
): JsonObject {
  const next = `Call ${server.waitsBy ?? server.waitTool} with {"task_id":"${task.id}"} to get its result.`;
  const state =
    task.status === 'awaiting_approval'
      ? `The call has not run yet. It is waiting for a person to approve it, as task ${task.id}. Tell the user, and give them this link: ${page}\n`
      : `${shapesOf(server).shownName(task.tool) ?? 'The call'} is still running, as task ${task.id} (${statusMessage(task)}). `;
  const text = `${state}It has not failed, so do not call it again. ${next}`;
  const schema = called?.outputSchema;
  const handle = {
    content: [{ type: 'text', text }],
    // Clients do not check an error result against the output schema.
    ...(schema !== undefined &&
      (canBeWidened(schema)
        ? { structuredContent: { [PENDING]: { task_id: task.id, next } } }
        : { isError: true })),
    _meta: { 'berth/task-id': task.id },
  };
  handles.add(handle);
  return handle;
}
