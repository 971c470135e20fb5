import type { BerthCommand } from '../berth-command.ts';

const SERVER = "a server's slug, or project/slug";

export function addCatalogueCommands(program: BerthCommand): void {
  const catalogue = program
    .subcommand('catalogue', 'Find the servers that you may use, and turn them on or off')
    .examples('berth catalogue', 'berth catalogue search create issue', 'berth catalogue on staging/tracker');

  catalogue
    .subcommand('search', 'List them, or search their names, descriptions and tools (the default)', {
      isDefault: true,
    })
    .inTenant()
    .argument('[words...]')
    .option('--all', 'also those that are not listed')
    .runs(async () => (await import('./catalogue.ts')).search);

  for (const state of ['on', 'off'] as const)
    catalogue
      .subcommand(state, `Turn a server ${state} for yourself, at the tenant's one URL`)
      .inProject()
      .argument('<server>', SERVER)
      .runs(async () => (await import('./catalogue.ts')).turn(state));
}

export function addRegistryCommand(program: BerthCommand): void {
  program
    .subcommand('registry', 'Search the upstream registry for servers to host')
    .inProject()
    .argument('[text]', "part of a server's name")
    .option('--entry <name>', 'print the server.json of this one, for berth import')
    .examples('berth registry github', 'berth registry --entry io.github.owner/server | berth import -')
    .runs(async () => (await import('./upstream.ts')).searchUpstream);
}

export function addListingCommands(program: BerthCommand): void {
  const listing = program
    .subcommand('listing', 'Choose what the catalogue lists, and how it describes it')
    .examples(
      'berth listing',
      'berth listing add --project sales',
      'berth listing add tracker --project staging',
      'berth listing describe tracker "Our issues and sprints"',
      'berth listing registry public',
    );
  const command = (name: string, description: string) =>
    listing.subcommand(name, description, { isDefault: name === 'show' }).inProject();
  const work = () => import('./listing.ts');

  command('show', 'Show what is listed of a project (the default)').runs(async () => (await work()).show);
  command('add', 'List a project or a server')
    .argument('[server]', `${SERVER} (default: the whole project)`)
    .runs(async () => (await work()).setListed(true));
  command('hide', 'Unlist a project or a server. Nobody loses access')
    .argument('[server]', `${SERVER} (default: the whole project)`)
    .runs(async () => (await work()).setListed(false));
  command('reset', 'Have a server follow its project again')
    .argument('<server>', SERVER)
    .runs(async () => (await work()).reset);
  command('describe', "Write a server's description")
    .argument('<server>', SERVER)
    .argument('<text>', '"" goes back to what the server says of itself')
    .runs(async () => (await work()).describe);
  listing
    .subcommand('registry', "Show the tenant's Registry API, or say whether it needs a token")
    .inTenant()
    .addArgument(listing.createArgument('[access]').choices(['public', 'private']))
    .runs(async () => (await work()).registry);
}
