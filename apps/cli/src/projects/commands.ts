import type { Command } from 'commander';
import {
  examples,
  type JsonOption,
  type TenantOptions,
  withJson,
  withTenantOptions,
  withYes,
  type YesOption,
} from '../options.ts';

export function addProjectCommands(program: Command): void {
  const projects = program
    .command('projects')
    .description('List, create, choose and delete projects')
    .addHelpText(
      'after',
      examples(
        'berth projects',
        'berth projects create staging',
        'berth projects use acme/staging',
        'berth projects delete staging',
      ),
    );

  withJson(projects.command('list', { isDefault: true }))
    .description('List the projects that you reach (the default)')
    .action(async (options: JsonOption) => (await import('./projects.ts')).listProjects(options));

  withTenantOptions(projects.command('create'))
    .description('Create a project')
    .argument('<slug>', "part of its servers' URLs")
    .action(async (slug: string, options: TenantOptions) =>
      (await import('./projects.ts')).createProject(slug, options),
    );

  withJson(projects.command('use'))
    .description('Save the project that later commands act on')
    .argument('<project>', 'id, slug or tenant/slug')
    .action(async (project: string, options: JsonOption) =>
      (await import('./projects.ts')).saveProject(project, options),
    );

  withJson(withYes(projects.command('delete')))
    .description('Delete a project, with its servers, tokens and traces')
    .argument('<project>', 'id, slug or tenant/slug')
    .action(async (project: string, options: JsonOption & YesOption) =>
      (await import('./projects.ts')).deleteProject(project, options),
    );
}
