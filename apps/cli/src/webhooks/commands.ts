import type { BerthCommand } from '../berth-command.ts';

const load = () => import('./webhooks.ts');

const owned = (command: BerthCommand) =>
  command
    .inProject()
    .option('--whole-tenant', "the tenant's webhooks, which hear of all its projects")
    .exclusive('--tenant <tenant>', 'the same, for the tenant with this slug or id', 'project');

export function addWebhookCommands(program: BerthCommand): void {
  const webhooks = program
    .subcommand('webhooks', 'Tell your chat, pager or log store when something happens')
    .examples(
      'berth webhooks create https://hooks.slack.com/services/… --format slack',
      'berth webhooks create https://logs.example.com/berth --whole-tenant --event audit.entry',
      'berth webhooks test <id>',
    );
  const named = (name: string, description: string) =>
    owned(webhooks.subcommand(name, description).argument('<id>', "the webhook's"));

  owned(webhooks.subcommand('list', "List the project's (the default)", { isDefault: true })).runs(
    async () => (await load()).listWebhooks,
  );
  owned(webhooks.subcommand('create', 'Create one, and print the secret that signs its requests'))
    .argument('<url>', 'where to post; https')
    .repeatable('--event <event>', 'such as server.failing; all but audit.entry if none is given')
    .choice('--format <format>', "the body's (default: json, or slack for Slack's own URLs)", [
      'json',
      'slack',
    ])
    .runs(async () => (await load()).createWebhook);
  named('test', 'Send a test event now; exits with 1 unless it arrives').runs(
    async () => (await load()).testWebhook,
  );
  named('deliveries', 'List its newest deliveries')
    .withPaging()
    .runs(async () => (await load()).listDeliveries);
  named('delete', 'Delete one, with the deliveries that wait').runs(async () => (await load()).deleteWebhook);
}
