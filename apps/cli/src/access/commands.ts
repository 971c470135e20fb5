import { Argument } from 'commander';
import type { BerthCommand } from '../berth-command.ts';

const WHO = "a member's address, or a group's name";

function addGroupCommands(program: BerthCommand): void {
  const groups = program
    .subcommand('groups', "List and change the tenant's groups")
    .examples(
      'berth groups set support --add ada@example.com',
      'berth groups set leads --provider-group team-leads',
    );
  const work = () => import('./groups.ts');
  groups
    .subcommand('list', 'List groups (the default)', { isDefault: true })
    .inTenant()
    .runs(async () => (await work()).listGroups);
  groups
    .subcommand('set', 'Create a group, or change who is in it')
    .inTenant()
    .argument('<name>', "the group's")
    .repeatable('--add <member>', 'an address or an id')
    .repeatable('--remove <member>', 'an address or an id')
    .repeatable('--provider-group <name>', 'whose members count too; replaces them, and "" leaves none')
    .runs(async () => (await work()).setGroup);
  groups
    .subcommand('delete', 'Delete a group, with its roles')
    .inTenant()
    .argument('<name>', "the group's")
    .runs(async () => (await work()).deleteGroup);
}

function addRoleCommands(program: BerthCommand): void {
  const roles = program
    .subcommand('roles', 'List and give roles in one project')
    .examples('berth roles set ada@example.com developer --project staging', 'berth roles set support user');
  const work = () => import('./roles.ts');
  roles
    .subcommand('list', "List the project's own (the default)", { isDefault: true })
    .inProject()
    .runs(async () => (await work()).listRoles);
  roles
    .subcommand('set', 'Give a role')
    .inProject()
    .argument('<who>', WHO)
    .addArgument(new Argument('<role>', 'what they may do').choices(['developer', 'viewer', 'user']))
    .repeatable('--scope <scope>', 'one of your own scopes, for a user')
    .runs(async () => (await work()).setRole);
  roles
    .subcommand('delete', 'Take a role away')
    .inProject()
    .argument('<who>', WHO)
    .runs(async () => (await work()).deleteRole);
}

export function addAccessCommands(program: BerthCommand): void {
  addGroupCommands(program);
  addRoleCommands(program);
  program
    .subcommand('access', 'Show or change who can use a server')
    .inProject()
    .argument('<server>', "a server's slug")
    .repeatable('--allow <who>', `${WHO}, or a token's id; only those allowed may then use it`)
    .repeatable('--disallow <who>', 'take one of those out')
    .option('--everyone', 'open it again to all who reach it')
    .option('--direct', 'let it be used at its own URL')
    .option('--no-direct', 'let it be used only through a composed server')
    .examples(
      'berth access billing',
      'berth access billing --allow support --allow ada@example.com',
      'berth access billing --no-direct',
    )
    .runs(async () => (await import('./server-access.ts')).access);
}
