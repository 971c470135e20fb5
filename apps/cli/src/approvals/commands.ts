import type { ApprovalStatus } from '@berth/contracts';
import type { BerthCommand } from '../berth-command.ts';

const STATUSES: (ApprovalStatus | 'all')[] = ['pending', 'approved', 'denied', 'expired', 'cancelled', 'all'];

export function addApprovalCommands(program: BerthCommand): void {
  const approvals = program
    .subcommand('approvals', 'See and decide the calls that wait for a person')
    .examples(
      'berth approvals --mine',
      'berth approvals show <id>',
      'berth approvals deny <id> --reason "Too much"',
    );
  const work = () => import('./approvals.ts');
  const ofOne = (name: string, description: string) =>
    approvals.subcommand(name, description).inProject().argument('<id>', "the approval's id, or its link");

  approvals
    .subcommand('list', "List the project's, newest first (the default)", { isDefault: true })
    .choice('--status <status>', 'which ones (default: pending)', STATUSES)
    .option('--server <slug>', "only this server's")
    .exclusive('--mine', 'those that wait for you, in all projects', ['status', 'server', 'project'])
    .withPaging()
    .inProject()
    .runs(async () => (await work()).listApprovals);
  ofOne('show', "Show who asks, the exact arguments and the caller's recent calls").runs(
    async () => (await work()).showApproval,
  );
  ofOne('approve', 'Let the call run')
    .option('--reason <text>', 'kept with the decision')
    .runs(async () => (await work()).approve);
  ofOne('deny', 'Refuse the call')
    .option('--reason <text>', 'the caller is told it')
    .runs(async () => (await work()).deny);
}
