import { existsSync } from 'node:fs';
import { glob, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Project } from '@berth/contracts';
import { writePrivateFile } from '@berth/node/private-file';
import { Api, unlessMissing, unlessStatus } from '../api/client.ts';

export const DEMO_TENANT = 'demo';
const SERVER = 'weather';

export interface Demo {
  serverUrl: string;
  /** Has the `manage` scope: for the console and the CLI. */
  ownerToken: string;
  /** Has the `mcp` scope: for an MCP client. */
  clientToken: string;
}

/** Makes the tenant unless it is there, and returns its first project. */
export async function ensureTenant(operator: Api, slug: string): Promise<Project> {
  await operator.send('POST /v1/tenants', { body: { slug } }).catch(unlessStatus(409));
  const project = (await operator.list('GET /v1/projects')).find(({ tenant }) => tenant.slug === slug);
  if (!project) throw new Error(`The tenant ${slug} has no project.`);
  return project;
}

async function exampleFiles(): Promise<Record<string, string>> {
  const cwd = dirname(fileURLToPath(import.meta.resolve('@berth/example-weather/package.json')));
  const files: Record<string, string> = {};
  for await (const path of glob('**/*.ts', { cwd, exclude: ['node_modules', '**/*.test.ts'] })) {
    files[path] = await readFile(join(cwd, path), 'utf8');
  }
  return files;
}

/** Goes through the public API, and makes only what is missing: a restart changes neither tokens nor versions. */
export async function setUpDemo(operator: Api, dataDir: string): Promise<Demo> {
  const { id: pid } = await ensureTenant(operator, DEMO_TENANT);
  const slug = SERVER;
  const server =
    (await operator.send('GET /v1/projects/:pid/servers/:slug', { pid, slug }).catch(unlessMissing)) ??
    (await operator.send('POST /v1/projects/:pid/servers', {
      pid,
      body: { slug, files: await exampleFiles() },
    }));

  const file = join(dataDir, 'demo.json');
  const saved = existsSync(file) ? (JSON.parse(await readFile(file, 'utf8')) as Partial<Demo>) : {};
  const keepOrMake = async (token: string | undefined, name: string, scope: string) => {
    const works =
      token && (await new Api(operator.url, token).send('GET /v1/projects/:pid', { pid }).catch(() => false));
    if (works) return token;
    return (await operator.send('POST /v1/projects/:pid/tokens', { pid, body: { name, scopes: [scope] } }))
      .token;
  };
  const tokens = {
    ownerToken: await keepOrMake(saved.ownerToken, 'demo owner', 'manage'),
    clientToken: await keepOrMake(saved.clientToken, 'demo client', 'mcp'),
  };
  await writePrivateFile(file, JSON.stringify(tokens));
  return { serverUrl: server.url, ...tokens };
}
