import type { BerthCommand } from '../berth-command.ts';
import { repeated, wholeNumber } from '../options.ts';
import type { DeployOptions } from './deploy.ts';

/** What servers and functions share. */
export const withCodeOptions = (command: BerthCommand) =>
  command
    .repeatable('--var <NAME=value>', 'set a variable; NAME alone copies it from the environment')
    .option('--cpu-ms <ms>', 'CPU time for each call', wholeNumber(1))
    .repeatable('--outbound-host <host>', 'let its code reach only this host')
    .exclusive('--any-host', "lift the last deploy's list of hosts", 'outboundHost');

/** What `deploy` and `dev` share. Each wins over berth.json. */
export const withServerOptions = (command: BerthCommand) =>
  withCodeOptions(
    command
      .allowExcessArguments()
      .option('--slug <slug>', 'take one server, under this name')
      .option('--entry <file>', 'the file that exposes the servers'),
  )
    .choice('--runtime <runtime>', 'what it runs in (default: chosen from its code)', ['isolate', 'process'])
    .option('--command <words>', 'for a process: the program to start, where it cannot be found')
    .repeatable('--secret <NAME[=SECRET]>', 'give it this secret as a variable, and no others')
    .choice('--state <state>', 'which calls share a process', ['stateless', 'shared', 'per_caller'])
    .repeatable('--long-running <tool>', 'run this tool as a task')
    .option('--rate-limit <requests>', 'requests a minute for each caller', wholeNumber(1))
    .option('--no-rate-limit', "lift the last deploy's rate limit");

export function addDeployCommand(program: BerthCommand): void {
  const command = program
    .subcommand(
      'deploy',
      'Deploy a folder, a file, a package, an image, an OpenAPI document or a remote server',
    )
    .usage('[options] [path | URL | npm:NAME | pypi:NAME | oci:IMAGE] [-- server arguments]')
    .showHelpAfterError("A server's own options go after --. Add --help for usage and examples.")
    .argument(
      '[path]',
      "a folder, a file, a remote server's URL, npm:NAME[@VERSION], pypi:NAME[==VERSION] or oci:IMAGE[:TAG] (default: this folder)",
    );
  withServerOptions(command)
    .option('--public', 'let anyone call it, with no token')
    .option('--no-public', 'need a token, whatever berth.json says')
    .option('--bin <program>', "which of a package's programs to run")
    .option('--registry-secret <SECRET>', "for a private image: the secret with its registry's user:password")
    .option('--compose <servers>', 'offer these servers at one URL; slugs, with commas between', repeated)
    .choice(
      '--mode <mode>',
      'with --compose: list every tool, or only one to search and one to call or to run a script',
      ['list', 'search', 'code'],
    )
    .exclusive('--search', 'the same as --mode search', 'mode')
    .repeatable(
      '--connection <WHERE=NAME>',
      "use each caller's own account: WHERE is a variable, a URL's header, or a document's scheme",
    )
    .repeatable('--scope <scope>', 'one of your own that every caller needs; "" lifts them')
    .option('--send-identity', 'tell a remote server, an API or a process who is calling')
    .option('--oauth', 'with a URL: have each caller sign in there')
    .option('--bearer <SECRET>', 'with a URL: send this secret as a bearer token')
    .repeatable('--header <name=SECRET>', 'with a URL: send this secret in this header')
    .option('--base-url <url>', 'OpenAPI: where the API is')
    .repeatable('--tag <tag>', 'OpenAPI: offer the operations with this tag')
    .repeatable('--operation <id>', 'OpenAPI: offer this operation')
    .repeatable('--credential <scheme=SECRET>', 'OpenAPI: the secret for a scheme')
    .option('--dry-run', 'report what it would change and break, and deploy nothing')
    .option('--strict', 'refuse if it would break callers')
    .inProject()
    .examples(
      'berth deploy',
      'berth deploy --dry-run --strict',
      'berth deploy --compose weather,catalog --slug everything',
      'berth deploy --compose weather,catalog --slug scripts --mode code',
      'berth deploy https://mcp.example.com/mcp --slug tracker --bearer TRACKER_KEY',
      'berth deploy api.yaml --tag orders --credential bearer=SHOP_TOKEN',
      'berth deploy weather.ts --slug weather --var UNITS=metric',
      'berth deploy npm:@modelcontextprotocol/server-everything',
      'berth deploy npm:some-mcp-server@2 --var REGION --secret API_KEY -- --read-only',
      'berth deploy npm:some-mcp-server --connection GITHUB_TOKEN=github',
      'berth deploy https://mcp.example.com/mcp --oauth',
      'berth deploy pypi:mcp-server-git',
      'berth deploy oci:registry.example/team/server:1.2 --secret API_TOKEN',
    )
    .action(async (_path: unknown, options: DeployOptions) => {
      const { path, args } = command.pathAndServerArgs();
      await (await import('./deploy.ts')).deploy(path, { ...options, args });
    });
}
