import { openProject } from '../account/open-project.ts';
import type { ClientOptions } from '../options.ts';

/** `name` is a slug, or `project/slug` as the catalogue shows it. */
export async function openServer(name: string, options: ClientOptions) {
  const [, project = options.project, slug = name] = /^(.+)\/([^/]+)$/.exec(name) ?? [];
  return { api: await openProject({ ...options, project }), slug };
}
