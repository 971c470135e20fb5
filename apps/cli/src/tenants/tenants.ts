import { openTenant } from '../account/open-project.ts';
import { openApi } from '../account/accessible-projects.ts';
import type { JsonOption, YesOption } from '../options.ts';
import { confirmLoss } from '../terminal/confirm.ts';
import { localTime, note, printList, report } from '../terminal/output.ts';

export async function listTenants(options: JsonOption): Promise<void> {
  const tenants = await openApi().list('GET /v1/tenants');
  const empty = 'You reach no tenant. An operator makes one with `berth tenants create <slug>`.';
  printList(options, tenants, empty, {
    TENANT: ({ slug }) => slug,
    ID: ({ id }) => id,
    STATE: ({ suspended }) => (suspended ? 'suspended' : 'active'),
    PROCESSES: ({ runs_processes }) => (runs_processes ? 'allowed' : 'denied'),
    CREATED: ({ created_at }) => localTime(created_at),
  });
}

export async function createTenant(slug: string, options: JsonOption): Promise<void> {
  const tenant = await openApi().send('POST /v1/tenants', { body: { slug } });
  note(
    `Created ${tenant.slug}. To give it an owner: berth members invite --tenant ${tenant.slug} --role owner`,
    'Its first token has the manage scope, and is shown only now.',
  );
  report(options, tenant, tenant.token);
}

const changeState = (verb: 'suspend' | 'resume') => async (wanted: string, options: JsonOption) => {
  const { api } = await openTenant({ tenant: wanted });
  const tenant = await api.send(`POST /v1/tenants/:tid/${verb}`);
  report(options, tenant, `${tenant.slug} is ${tenant.suspended ? 'suspended' : 'active'}.`);
};

export const suspend = changeState('suspend');
export const resume = changeState('resume');

export async function allowProcesses(
  wanted: string,
  choice: 'allow' | 'deny',
  options: JsonOption,
): Promise<void> {
  const { api } = await openTenant({ tenant: wanted });
  const tenant = await api.send('PUT /v1/tenants/:tid/processes', { body: { allowed: choice === 'allow' } });
  report(options, tenant, `${tenant.slug} may ${tenant.runs_processes ? '' : 'not '}run processes.`);
}

export async function deleteTenant(wanted: string, options: JsonOption & YesOption): Promise<void> {
  const { api, tenant } = await openTenant({ tenant: wanted });
  const loss = `This deletes ${tenant.slug} for good, with all its data and the accounts of those who are in no other tenant.`;
  await confirmLoss(tenant.slug, loss, options);
  await api.send('DELETE /v1/tenants/:tid');
  report(options, { id: tenant.id, deleted: true }, `Deleted ${tenant.slug}.`);
}
