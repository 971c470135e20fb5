import { parse, resolve } from 'node:path';
import type { CallLimits, DeployedFunction, HostedFunction } from '@berth/contracts';
import { openProject } from '../account/open-project.ts';
import { unlessMissing } from '../api/client.ts';
import { checkedSlug, type CodeOptions, parseVars } from '../deploy/settings.ts';
import { CliError } from '../errors.ts';
import type { ClientOptions } from '../options.ts';
import { toSlug } from '../project/slug.ts';
import { print, printJson, table, warn } from '../terminal/output.ts';
import { step } from '../terminal/steps.ts';
import { readTextFile } from '../text-file.ts';
import { describeLimits } from './functions.ts';

export interface FunctionOptions extends CodeOptions, ClientOptions {
  perIpPerMinute?: number;
  perIpPerDay?: number;
  perDay?: number;
}

const LIMIT_FLAGS = [
  ['per_ip_per_minute', '--per-ip-per-minute'],
  ['per_ip_per_day', '--per-ip-per-day'],
  ['per_function_per_day', '--per-day'],
] as const;

/** `report/index.ts` is named after its folder, or every such function would replace the last. */
function slugOf(file: string): string {
  const { name, dir } = parse(resolve(file));
  return toSlug(/^(index|function)$/.test(name) ? parse(dir).base || name : name);
}

/** A deploy states all settings, which surprises someone who gave a flag only last time. */
function droppedLimits(before: HostedFunction, after: HostedFunction, given: Partial<CallLimits>): string[] {
  return LIMIT_FLAGS.filter(
    ([name]) => given[name] === undefined && before.rate_limit[name] !== after.rate_limit[name],
  ).map(
    ([name, flag]) =>
      `The last deploy had ${flag} ${before.rate_limit[name]}; this one has the default, ${after.rate_limit[name]}.`,
  );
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
    outbound_hosts: options.outboundHost,
  };

  const project = await openProject(options);
  const before = await project.function(slug).catch(unlessMissing);
  const deployed = await step(`Deploying ${slug}`, () => project.deployFunction(request));
  const warnings = [
    ...deployed.warnings,
    ...(before ? droppedLimits(before, deployed, request.rate_limit) : []),
  ];
  warnings.forEach(warn);
  if (options.json) printJson({ ...deployed, warnings });
  else print(describe(deployed));
}
