import type { BerthCommand } from '../berth-command.ts';

export function addAsCodeCommands(program: BerthCommand): void {
  program
    .subcommand('export', 'Write the project as one file, without the values of its secrets')
    .option(
      '-o, --output <file>',
      'write this file, with its JSON Schema beside it (default: standard output)',
    )
    .exclusive('--schema', "print the file's JSON Schema instead", 'output')
    .inProject()
    .examples('berth export -o project.yaml', 'berth export --project staging --json')
    .runs(async () => (await import('./export.ts')).exportProject);

  program
    .subcommand('apply', 'Make the project what a file says')
    .argument('<file>', 'as `berth export` writes it, in YAML or JSON; - reads standard input')
    .option('--dry-run', 'show the plan, and change nothing')
    .option('--prune', 'also delete what the file does not have')
    .option('--strict', 'change nothing if a deploy would break callers')
    .withYes()
    .inProject()
    .examples(
      'berth apply project.yaml --dry-run --strict',
      'berth apply project.yaml --project production --prune',
    )
    .runs(async () => (await import('./apply.ts')).apply);
}
