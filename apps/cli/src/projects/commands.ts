import type { BerthCommand } from '../berth-command.ts';

export function addProjectCommands(program: BerthCommand): void {
  const projects = program
    .subcommand('projects', 'List, create, choose and delete projects')
    .examples(
      'berth projects',
      'berth projects create staging',
      'berth projects use acme/staging',
      'berth projects delete staging',
    );

  projects
    .subcommand('list', 'List the projects that you reach (the default)', { isDefault: true })
    .withJson()
    .runs(async () => (await import('./projects.ts')).listProjects);

  projects
    .subcommand('create', 'Create a project')
    .inTenant()
    .argument('<slug>', "part of its servers' URLs")
    .runs(async () => (await import('./projects.ts')).createProject);

  projects
    .subcommand('use', 'Save the project that later commands act on')
    .withJson()
    .argument('<project>', 'id, slug or tenant/slug')
    .runs(async () => (await import('./projects.ts')).saveProject);

  projects
    .subcommand('delete', 'Delete a project, with its servers, tokens and traces')
    .withYes()
    .withJson()
    .argument('<project>', 'id, slug or tenant/slug')
    .runs(async () => (await import('./projects.ts')).deleteProject);
}
