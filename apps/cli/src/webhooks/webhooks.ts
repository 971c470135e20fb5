import { type CreateWebhook, type Delivery, WebhookEvent } from '@berth/contracts';
import { openProject, openTenant } from '../account/open-project.ts';
import { Api } from '../api/client.ts';
import { CliError } from '../errors.ts';
import type { ClientOptions, PageOptions, TenantOptions } from '../options.ts';
import { localTime, note, print, printJson, printList, printTable, report } from '../terminal/output.ts';

interface OwnerOptions extends ClientOptions, TenantOptions {
  wholeTenant?: boolean;
}

export interface CreateOptions extends OwnerOptions {
  event?: string[];
  format?: CreateWebhook['format'];
}

const isForTenant = ({ wholeTenant, tenant }: OwnerOptions) => wholeTenant === true || tenant !== undefined;

/** `flags` makes a suggested command mean the same project or tenant. */
async function openOwner(options: OwnerOptions) {
  if (!isForTenant(options)) {
    const flags = options.project === undefined ? '' : ` --project ${options.project}`;
    return { api: await openProject(options), base: '/v1/projects/:pid/webhooks', flags } as const;
  }
  const named =
    options.project === undefined ? options.tenant : (await openProject(options)).project.tenant.id;
  const { api, tenant } = await openTenant({ tenant: named });
  return {
    // No route of a tenant has a `pid`. It is bound so that both clients have one type.
    api: new Api(api.url, api.token, { tid: tenant.id, pid: '' }),
    base: '/v1/tenants/:tid/webhooks',
    flags: ` --tenant ${tenant.slug}`,
  } as const;
}

function eventsOf(options: CreateOptions): WebhookEvent[] {
  if (!options.event) return WebhookEvent.options.filter((event) => event !== 'audit.entry');
  return options.event
    .flatMap((flag) => flag.split(/[\s,]+/).filter(Boolean))
    .map((name) => {
      const event = WebhookEvent.safeParse(name).data;
      if (!event)
        throw new CliError(`There is no event "${name}". Choose from ${WebhookEvent.options.join(', ')}.`);
      if (event === 'audit.entry' && !isForTenant(options))
        throw new CliError("audit.entry is for a tenant's webhook. Add --whole-tenant.");
      return event;
    });
}

const outcomeOf = ({ error, answer }: Delivery) =>
  error ?? (answer ? `It answered with status ${answer}.` : '');

export async function listWebhooks(options: OwnerOptions): Promise<void> {
  const { api, base, flags } = await openOwner(options);
  const webhooks = await api.list(`GET ${base}`);
  const empty = `There are no webhooks here. \`berth webhooks create <url>${flags}\` makes one.`;
  printList(options, webhooks, empty, {
    ID: ({ id }) => id,
    TO: ({ origin }) => origin,
    FORMAT: ({ format }) => format,
    WAITING: ({ pending }) => pending,
    LAST: ({ last }) => (last ? (last.error ? 'failed' : 'delivered') : 'none'),
    EVENTS: ({ events }) => events.join(' '),
  });
}

export async function createWebhook(url: string, options: CreateOptions): Promise<void> {
  const body = { url, events: eventsOf(options), format: options.format };
  const { api, base, flags } = await openOwner(options);
  const created = await api.send(`POST ${base}`, { body });
  if (options.json) return printJson(created);
  note(
    `Created a webhook for ${created.events.join(', ')}.`,
    `Try it with \`berth webhooks test ${created.id}${flags}\`. Its secret is shown only now.`,
  );
  print(created.secret);
}

export async function testWebhook(id: string, options: OwnerOptions): Promise<void> {
  const { api, base } = await openOwner(options);
  const delivery = await api.send(`POST ${base}/:id/test`, { id });
  report(options, delivery, `The test ${delivery.error ? 'failed' : 'arrived'}. ${outcomeOf(delivery)}`);
  if (delivery.error) process.exitCode = 1;
}

export async function listDeliveries(id: string, options: OwnerOptions & PageOptions): Promise<void> {
  const { limit, cursor, json } = options;
  const { api, base } = await openOwner(options);
  const page = await api.send(`GET ${base}/:id/deliveries`, { id, query: { limit, cursor } });
  if (json) return printJson(page);
  printTable(page.data, 'It has had no event in the last seven days.', {
    WHEN: ({ created_at }) => localTime(created_at),
    EVENT: ({ type }) => type,
    STATUS: ({ status }) => status,
    TRIES: ({ attempts }) => attempts,
    OUTCOME: outcomeOf,
  });
  if (page.next_cursor) note(`There are older deliveries: add --cursor ${page.next_cursor}.`);
}

export async function deleteWebhook(id: string, options: OwnerOptions): Promise<void> {
  const { api, base } = await openOwner(options);
  await api.send(`DELETE ${base}/:id`, { id });
  report(options, { id, deleted: true }, `Deleted webhook ${id}.`);
}
