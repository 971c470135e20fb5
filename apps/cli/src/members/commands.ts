import { Argument, Option } from 'commander';
import type { BerthCommand } from '../berth-command.ts';
import { repeated } from '../options.ts';

const ROLES = ['owner', 'developer', 'viewer', 'user', 'guest'];
const SCOPE = 'one of your own scopes, for a user (repeatable)';

export function addMemberCommands(program: BerthCommand): void {
  const members = program
    .subcommand('members', "List, invite and remove the tenant's members")
    .examples(
      'berth members invite ada@example.com --role developer',
      'berth members invite --role user --scope orders:read',
      'berth members role ada@example.com owner',
      'berth members remove ada@example.com',
    );
  const command = (name: string, description: string) =>
    members.subcommand(name, description, { isDefault: name === 'list' }).inTenant();
  const work = () => import('./members.ts');

  command('list', 'List members (the default)').runs(async () => (await work()).listMembers);

  command('invite', 'Print a link that lets one person join')
    .argument('[email]', 'only an account with this address can accept')
    .addOption(new Option('--role <role>', 'what they may do').choices(ROLES).default('user'))
    .option('--scope <scope>', SCOPE, repeated)
    .runs(async () => (await work()).invite);

  command('invitations', 'List open invitations').runs(async () => (await work()).listInvitations);

  command('withdraw', 'Withdraw an invitation')
    .argument('<id>', 'as `berth members invitations` shows it')
    .runs(async () => (await work()).withdraw);

  command('role', "Change a member's role or scopes")
    .argument('<member>', 'an address or an id')
    .addArgument(new Argument('<role>', 'what they may do').choices(ROLES))
    .option('--scope <scope>', `${SCOPE}; replaces theirs, and "" leaves none`, repeated)
    .runs(async () => (await work()).changeRole);

  command('remove', 'Remove a member, with their tokens, grants and the files that servers keep for them')
    .argument('<member>', 'an address or an id')
    .runs(async () => (await work()).removeMember);
}
