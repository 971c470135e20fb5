import type { BerthCommand } from '../berth-command.ts';

export function addVolumeCommands(program: BerthCommand): void {
  program
    .subcommand('volumes', 'List, download or reset the files that a server keeps for its callers')
    .inProject()
    .argument('[server]', "a server's slug (default: your own volumes, at every server)")
    .exclusive('--download <id>', 'save this one as a .tar.gz', 'reset')
    .option('-o, --output <file>', 'where to save it, or - for standard output (default: <id>.tar.gz)')
    .option('--reset <id>', 'stop its process and delete its files')
    .withYes()
    .examples(
      'berth volumes memory',
      'berth volumes memory --download 3fa9c1d27be04a6685d1 -o graph.tar.gz',
      'berth volumes memory --reset 3fa9c1d27be04a6685d1',
    )
    .runs(async () => (await import('./volumes.ts')).volumes);
}
