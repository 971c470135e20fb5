import type { BerthCommand } from '../berth-command.ts';

export function addImportCommand(program: BerthCommand): void {
  program
    .subcommand('import', "Host the servers of a client's configuration, or of a server.json")
    .argument('<file>', 'in JSON, TOML or YAML; - reads standard input')
    .option('--per-person', 'have each person connect their own key, wherever its host is known')
    .repeatable('--only <name>', 'take only the entry with this name')
    .option('--dry-run', 'show the plan, and change nothing')
    .withYes()
    .inProject()
    .examples(
      'berth import ~/.cursor/mcp.json',
      'berth import ~/.codex/config.toml --dry-run',
      'berth import .vscode/mcp.json --only github --per-person',
      'API_KEY=… berth import server.json --yes',
    )
    .runs(async () => (await import('./import.ts')).importFile);
}
