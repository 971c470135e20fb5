import { Argument } from 'commander';
import type { BerthCommand } from '../berth-command.ts';

export function addTenantCommands(program: BerthCommand): void {
  const tenants = program
    .subcommand('tenants', 'List, create, suspend and delete tenants, and set quotas')
    .examples(
      'berth tenants create acme',
      'berth members invite --tenant acme --role owner',
      'berth tenants quotas acme servers=20 storage_bytes=500MB calls_per_day=none',
      'berth tenants processes acme allow',
      'berth tenants suspend acme',
    );
  const about = (name: string, description: string) =>
    tenants.subcommand(name, description).withJson().argument('<tenant>', 'its slug or id');
  const work = () => import('./tenants.ts');

  tenants
    .subcommand('list', 'List the tenants that you reach (the default)', { isDefault: true })
    .withJson()
    .runs(async () => (await work()).listTenants);

  tenants
    .subcommand('create', 'Create a tenant, and print its first token this once')
    .withJson()
    .argument('<slug>', "part of its servers' URLs")
    .runs(async () => (await work()).createTenant);

  about('suspend', 'Refuse its calls and members, and cancel its tasks').runs(
    async () => (await work()).suspend,
  );

  about('resume', 'Lift a suspension').runs(async () => (await work()).resume);

  about('processes', 'Allow it to run packages and other processes, or forbid that and stop them')
    .addArgument(new Argument('<choice>').choices(['allow', 'deny']))
    .runs(async () => (await work()).allowProcesses);

  about('delete', 'Delete a tenant and all its data')
    .withYes()
    .runs(async () => (await work()).deleteTenant);

  about('quotas', 'Show its quotas, or change those that are named')
    .argument('[changes...]', 'name=number, or name=none to lift one')
    .runs(async () => (await import('./quotas.ts')).quotas);
}
