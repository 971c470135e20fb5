import { parse, resolve } from 'node:path';
import type { DeployedFunction } from '@berth/contracts';
import { toSlug } from '@berth/ui-shared/slug';
import { openProject } from '../account/open-project.ts';
import { checkedSlug, type CodeOptions, parseVars } from '../deploy/settings.ts';
import { CliError } from '../errors.ts';
import type { ClientOptions } from '../options.ts';
import { report, table, warn } from '../terminal/output.ts';
import { step } from '../terminal/steps.ts';
import { readTextFile } from '../text-file.ts';
import { describeLimits } from './functions.ts';

export interface FunctionOptions extends CodeOptions, ClientOptions {
  perIpPerMinute?: number;
  perIpPerDay?: number;
  perDay?: number;
}

/** `report/index.ts` is named after its folder, or every such function would replace the last. */
function slugOf(file: string): string {
  const { name, dir } = parse(resolve(file));
  return toSlug(/^(index|function)$/.test(name) ? parse(dir).base || name : name);
}

function describe({ slug, url, path_url, rate_limit }: DeployedFunction): string {
  const rows = [
    ['URL', url],
    ['By path', path_url],
    ['Limits', describeLimits(rate_limit)],
    ['Logs', `berth functions logs ${slug}`],
  ];
  return `Deployed ${slug}. Anyone can call it.\n${table(rows, '  ')}`;
}

export async function deployFunction(file: string, options: FunctionOptions): Promise<void> {
  const code = readTextFile(file)?.replaceAll('\r\n', '\n');
  if (code === undefined)
    throw new CliError(`There is no file ${file}. A function is one file.`, 'not_found');
  const slug = options.slug === undefined ? slugOf(file) : checkedSlug(options.slug);
  const request = {
    slug,
    code,
    vars: parseVars(options.var ?? [], process.env),
    limits: { cpu_ms: options.cpuMs },
    rate_limit: {
      per_ip_per_minute: options.perIpPerMinute,
      per_ip_per_day: options.perIpPerDay,
      per_function_per_day: options.perDay,
    },
    outbound_hosts: options.anyHost ? null : options.outboundHost,
  };

  const api = await openProject(options);
  const deployed = await step(`Deploying ${slug}`, () =>
    api.send('POST /v1/projects/:pid/functions', { body: request }),
  );
  deployed.warnings.forEach(warn);
  report(options, deployed, describe(deployed));
}
