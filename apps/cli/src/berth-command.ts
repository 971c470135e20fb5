import { Command, type CommandOptions, type ErrorOptions, Option } from 'commander';
import { repeated, wholeNumber } from './options.ts';

/** Commander's command, with the options and idioms that ours share. */
export class BerthCommand extends Command {
  override createCommand(name?: string): BerthCommand {
    return new BerthCommand(name);
  }

  /** Commander gives a mistyped command to the default one, which would complain of its arguments. */
  override error(message: string, options?: ErrorOptions): never {
    const { parent } = this;
    const wasNamed = [this.name(), ...this.aliases()].includes(parent?.args[0] ?? '');
    if (!parent || wasNamed || options?.code !== 'commander.excessArguments')
      return super.error(message, options);
    const names = parent.commands.map((command) => command.name()).join(', ');
    return super.error(`error: unknown command '${this.args[0]}'. Choose from ${names}.`, options);
  }

  subcommand(name: string, description: string, options?: CommandOptions): BerthCommand {
    return this.command(name, options).description(description);
  }

  withJson(): this {
    return this.option('--json', 'print only JSON on standard output, errors too');
  }

  /** Adds `ClientOptions`. */
  inProject(): this {
    return this.option('--project <project>', 'id, slug or tenant/slug; wins over BERTH_PROJECT').withJson();
  }

  /** Adds `TenantOptions`. */
  inTenant(): this {
    const help = "slug or id (default: the current project's, or the only one)";
    return this.option('--tenant <tenant>', help).withJson();
  }

  /** Adds `PageOptions`. */
  withPaging(): this {
    this.option('-n, --limit <count>', 'how many', wholeNumber(1, 200), 50);
    return this.option('--cursor <cursor>', 'go on from an earlier list');
  }

  withYes(): this {
    return this.option('-y, --yes', 'do not ask first');
  }

  repeatable(flags: string, help: string): this {
    return this.option(flags, `${help} (repeatable)`, repeated);
  }

  choice(flags: string, help: string, choices: string[]): this {
    return this.addOption(new Option(flags, help).choices(choices));
  }

  /** An option that cannot go with the `others`. */
  exclusive(flags: string, help: string, others: string | string[]): this {
    return this.addOption(new Option(flags, help).conflicts(others));
  }

  examples(...lines: string[]): this {
    return this.addHelpText('after', ['\nExamples:', ...lines].join('\n  '));
  }

  /** The work takes the arguments and then the options. It is loaded on demand, which keeps `--help` quick. */
  runs(load: () => Promise<(...given: never[]) => Promise<void>>): this {
    return this.action(async (...given: unknown[]) => (await load())(...(given as never[])));
  }

  /** Commander runs a command's own arguments together with those after `--`, which are the server's. */
  pathAndServerArgs(): { path: string; args: string[] | undefined } {
    const dashes = process.argv.indexOf('--');
    const args = dashes === -1 ? undefined : process.argv.slice(dashes + 1);
    const [path = '.', ...more] = this.args.slice(0, this.args.length - (args?.length ?? 0));
    if (more.length > 0) this.error("error: too many arguments. Put the server's own after `--`.");
    return { path, args };
  }
}
