import type { Command } from 'commander';
import { examples, type JsonOption, withJson, withYes, type YesOption } from '../options.ts';

export function addTenantCommands(program: Command): void {
  const tenants = program
    .command('tenants')
    .description('List, create, suspend and delete tenants, and set quotas')
    .addHelpText(
      'after',
      examples(
        'berth tenants create acme',
        'berth members invite --tenant acme --role owner',
        'berth tenants quotas acme servers=20 storage_bytes=500MB calls_per_day=none',
        'berth tenants suspend acme',
      ),
    );
  const about = (name: string, description: string) =>
    withJson(tenants.command(name)).description(description).argument('<tenant>', 'its slug or id');
  const work = () => import('./tenants.ts');

  withJson(tenants.command('list', { isDefault: true }))
    .description('List the tenants that you reach (the default)')
    .action(async (options: JsonOption) => (await work()).listTenants(options));

  withJson(tenants.command('create'))
    .description('Create a tenant, and print its first token this once')
    .argument('<slug>', "part of its servers' URLs")
    .action(async (slug: string, options: JsonOption) => (await work()).createTenant(slug, options));

  about('suspend', 'Refuse its calls and members, and cancel its tasks').action(
    async (tenant: string, options: JsonOption) => (await work()).setSuspended(tenant, true, options),
  );

  about('resume', 'Lift a suspension').action(async (tenant: string, options: JsonOption) =>
    (await work()).setSuspended(tenant, false, options),
  );

  withYes(about('delete', 'Delete a tenant and all its data')).action(
    async (tenant: string, options: JsonOption & YesOption) => (await work()).deleteTenant(tenant, options),
  );

  about('quotas', 'Show its quotas, or change those that are named')
    .argument('[changes...]', 'name=number, or name=none to lift one')
    .action(async (tenant: string, changes: string[], options: JsonOption) =>
      (await import('./quotas.ts')).quotas(tenant, changes, options),
    );
}
