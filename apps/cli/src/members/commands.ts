import type { Member } from '@berth/contracts';
import { Argument, type Command, Option } from 'commander';
import { examples, repeated, type TenantOptions, withTenantOptions } from '../options.ts';
import type { InviteOptions, ScopeOptions } from './members.ts';

const ROLES = ['owner', 'developer', 'viewer', 'user'];
const SCOPE = 'one of your own scopes, for a user (repeatable)';

export function addMemberCommands(program: Command): void {
  const members = program
    .command('members')
    .description("List, invite and remove the tenant's members")
    .addHelpText(
      'after',
      examples(
        'berth members invite ada@example.com --role developer',
        'berth members invite --role user --scope orders:read',
        'berth members role ada@example.com owner',
        'berth members remove ada@example.com',
      ),
    );
  const command = (name: string, description: string) =>
    withTenantOptions(members.command(name, { isDefault: name === 'list' })).description(description);
  const work = () => import('./members.ts');

  command('list', 'List members (the default)').action(async (options: TenantOptions) =>
    (await work()).listMembers(options),
  );

  command('invite', 'Print a link that lets one person join')
    .argument('[email]', 'only an account with this address can accept')
    .addOption(new Option('--role <role>', 'what they may do').choices(ROLES).default('user'))
    .option('--scope <scope>', SCOPE, repeated)
    .action(async (email: string | undefined, options: InviteOptions) =>
      (await work()).invite(email, options),
    );

  command('invitations', 'List open invitations').action(async (options: TenantOptions) =>
    (await work()).listInvitations(options),
  );

  command('withdraw', 'Withdraw an invitation')
    .argument('<id>', 'as `berth members invitations` shows it')
    .action(async (id: string, options: TenantOptions) => (await work()).withdraw(id, options));

  command('role', "Change a member's role or scopes")
    .argument('<member>', 'an address or an id')
    .addArgument(new Argument('<role>', 'what they may do').choices(ROLES))
    .option('--scope <scope>', `${SCOPE}; replaces theirs, and "" leaves none`, repeated)
    .action(async (member: string, role: Member['role'], options: ScopeOptions) =>
      (await work()).changeRole(member, role, options),
    );

  command('remove', 'Remove a member, with their tokens and grants')
    .argument('<member>', 'an address or an id')
    .action(async (member: string, options: TenantOptions) => (await work()).removeMember(member, options));
}
