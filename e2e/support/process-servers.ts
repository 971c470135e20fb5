import { readFileSync } from 'node:fs';
import { Endpoint, type SendOptions } from './endpoint.ts';
import type { Answer } from './http.ts';
import type { Site } from './platform.ts';
import { newTenant, type Tenant } from './tenant.ts';

/** A Node server that needs no registry. Its tools `run` and `long` take `code`, the body of an async function. */
export const PROBE = readFileSync(new URL('../fixtures/probe-server/server.js', import.meta.url), 'utf8');

/** Code that it runs has `fs`, `require`, `sh`, `sleep`, `ask`, `notify`, `progress`, `cancelled` and `memory`. */
export class Probe extends Endpoint {
  override as(token: string | undefined): Probe {
    return new Probe(this.url, token);
  }

  attempt(code: string, options?: SendOptions): Promise<Answer> {
    return this.call('run', { code }, options);
  }

  /** What the code returns, as text. */
  run(code: string): Promise<string> {
    return this.text('run', { code });
  }

  /** What a shell command prints. */
  sh(command: string): Promise<string> {
    return this.run(`return await sh(${JSON.stringify(command)})`);
  }
}

export async function deployProbe(
  tenant: Tenant,
  settings: object = {},
  files: Record<string, string> = {},
): Promise<Probe> {
  const { url, token } = await tenant.deploy(
    { 'server.js': PROBE, ...files },
    { runtime: 'process', ...settings },
  );
  return new Probe(url, token);
}

/** A new tenant, and its probe, whose slug is `app`. */
export async function deployedProbe(
  settings?: object,
  site?: Site,
): Promise<{ tenant: Tenant; probe: Probe }> {
  const tenant = await newTenant(site);
  return { tenant, probe: await deployProbe(tenant, settings) };
}
