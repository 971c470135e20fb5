import { addAccountCommands, addResetPasswordCommand } from './account/commands.ts';
import { addAsCodeCommands } from './as-code/commands.ts';
import { addApprovalCommands } from './approvals/commands.ts';
import { addAuditCommands } from './audit/commands.ts';
import { BerthCommand } from './berth-command.ts';
import { addCallCommand } from './calls/commands.ts';
import { addCatalogueCommands, addListingCommands, addRegistryCommand } from './catalogue/commands.ts';
import { addConnectCommand } from './connect/commands.ts';
import { addSqlCommand } from './data/commands.ts';
import { addDeployCommand } from './deploy/commands.ts';
import { addDevCommands } from './dev/commands.ts';
import { addFunctionCommands } from './functions/commands.ts';
import { addGrantCommands } from './grants/commands.ts';
import { addImportCommand } from './import/commands.ts';
import { addInstallationCommands } from './installation/commands.ts';
import { addAccessCommands } from './access/commands.ts';
import { addMemberCommands } from './members/commands.ts';
import { addPolicyCommands } from './policies/commands.ts';
import { addProjectCommands } from './projects/commands.ts';
import { addScaffoldCommands } from './scaffold/commands.ts';
import { addConnectionCommands } from './connections/commands.ts';
import { addSecretCommands } from './secrets/commands.ts';
import { addServerCommands } from './servers/commands.ts';
import { addStdioCommands } from './stdio/commands.ts';
import { addTaskCommands } from './tasks/commands.ts';
import { addTenantCommands } from './tenants/commands.ts';
import { addTokenCommands } from './tokens/commands.ts';
import { addTailCommand } from './traces/commands.ts';
import { CLIENT_INFO } from './version.ts';
import { addVolumeCommands } from './volumes/commands.ts';
import { addWebhookCommands } from './webhooks/commands.ts';

const FOOTER = `
From nothing to a deployed tool:
  berth init my-server && cd my-server
  berth dev
  berth login http://localhost:8700
  berth deploy

BERTH_API_URL, BERTH_TOKEN and BERTH_PROJECT win over the saved login.
\`berth <command> --help\` has a command's options and examples.`;

/** Each feature's commands.ts only declares. */
export function buildProgram(): BerthCommand {
  const program = new BerthCommand('berth')
    .description('Write, run and host MCP servers.')
    .version(CLIENT_INFO.version)
    // Leaves `--version` and the like to a command that has its own.
    .enablePositionalOptions()
    .showHelpAfterError('Add --help for usage and examples.')
    .addHelpText('after', FOOTER)
    .exitOverride();

  program.commandsGroup('Write a server:');
  addScaffoldCommands(program);
  addDevCommands(program);
  addStdioCommands(program);

  program.commandsGroup('Your account:');
  addAccountCommands(program);
  addCatalogueCommands(program);
  addGrantCommands(program);

  program.commandsGroup('Host it:');
  addImportCommand(program);
  addRegistryCommand(program);
  addDeployCommand(program);
  addAsCodeCommands(program);
  addServerCommands(program);
  addVolumeCommands(program);
  addCallCommand(program);
  addTailCommand(program);
  addTaskCommands(program);
  addTokenCommands(program);
  addConnectCommand(program);
  addFunctionCommands(program);
  addSecretCommands(program);
  addConnectionCommands(program);
  addWebhookCommands(program);
  addSqlCommand(program);

  program.commandsGroup('Run a tenant:');
  addProjectCommands(program);
  addListingCommands(program);
  addMemberCommands(program);
  addAccessCommands(program);
  addPolicyCommands(program);
  addApprovalCommands(program);
  addAuditCommands(program);

  program.commandsGroup('Operate the platform:');
  addInstallationCommands(program);
  addTenantCommands(program);
  addResetPasswordCommand(program);
  return program.commandsGroup('Learn more:').helpCommand(true);
}
