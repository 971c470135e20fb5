import type { JsonObject, WebhookEvent } from '@berth/contracts';

type Facts = Record<string, string | number | undefined>;

export const TEST_EVENT = 'webhook.test';

const SLACK_CHARACTERS = 2900;

/** Each event's sentence, and its page below the project's in the console. */
const EVENTS: Record<WebhookEvent | typeof TEST_EVENT, (facts: Facts) => [sentence: string, page?: string]> =
  {
    'server.failing': ({ server, failed, of }) => [
      `${server} is failing: ${failed} of its last ${of} calls failed.`,
      `servers/${server}`,
    ],
    'server.recovered': ({ server }) => [`${server} works again.`, `servers/${server}`],
    'task.failed': ({ server, tool, status, task_id }) => [
      `A task of ${server}, ${tool}, ended as ${status}.`,
      `tasks/${task_id}`,
    ],
    'exception.new': ({ server, function: slug, exception, file, line, exception_id }) => [
      `${server ?? slug} threw a new ${exception}${file ? `, at ${file}:${line}` : ''}.`,
      `exceptions/${exception_id}`,
    ],
    'approval.requested': ({ server, tool, caller }) => [
      `${caller} wants to call ${tool} of ${server}, and is waiting for approval.`,
    ],
    'remote.changed': ({ server }) => [
      `The remote server ${server} has changed its definitions. Review them.`,
      `servers/${server}`,
    ],
    'quota.near': ({ quota, used, limit }) => [`The quota ${quota} is nearly used: ${used} of ${limit}.`],
    'audit.entry': ({ actor_name, action, target }) => [`${actor_name}: ${action} ${target}`],
    [TEST_EVENT]: () => ['This is a test of the webhook.'],
  };

export interface Message {
  type: string;
  data: string;
  createdAt: Date;
}

function described({ type, data }: Message, publicUrl: string) {
  const facts = JSON.parse(data) as Facts;
  const [sentence, page] = EVENTS[type as WebhookEvent](facts);
  const path = facts.approval_id
    ? `approvals/${facts.project_id}/${facts.approval_id}`
    : page && `projects/${facts.project_id}/${page}`;
  return { facts, sentence, url: path && `${publicUrl}/console/${path}` };
}

/** Names come from tenants' code and callers, so they go where Slack reads no markup and no mention. */
function forSlack(message: Message, publicUrl: string): JsonObject {
  const { facts, sentence, url } = described(message, publicUrl);
  const place = [facts.tenant, facts.project].filter(Boolean).join('/');
  const text = `${place}: ${sentence}`.slice(0, SLACK_CHARACTERS).toWellFormed();
  const escaped = text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
  return {
    text: escaped,
    mrkdwn: false,
    unfurl_links: false,
    blocks: [
      {
        type: 'section',
        text: { type: 'plain_text', text: escaped.slice(0, SLACK_CHARACTERS), emoji: false },
      },
      ...(url ? [{ type: 'context', elements: [{ type: 'mrkdwn', text: `<${url}|Open in Berth>` }] }] : []),
    ],
  };
}

export function bodyOf(message: Message, format: string, publicUrl: string): string {
  if (format === 'slack') return JSON.stringify(forSlack(message, publicUrl));
  const { facts, url } = described(message, publicUrl);
  return JSON.stringify({
    type: message.type,
    timestamp: message.createdAt.toISOString(),
    data: { ...facts, url },
  });
}
