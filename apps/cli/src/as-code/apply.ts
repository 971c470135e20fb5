import { dirname, resolve } from 'node:path';
import { may } from '@berth/ui-shared/rights';
import { openProject } from '../account/open-project.ts';
import { describeReport } from '../deploy/describe-report.ts';
import { CliError, EXIT } from '../errors.ts';
import type { ClientOptions, YesOption } from '../options.ts';
import { confirmPlan } from '../terminal/confirm.ts';
import { note, print, printError, printJson, sanitize, warn } from '../terminal/output.ts';
import { step } from '../terminal/steps.ts';
import { readNamedInput } from '../text-file.ts';
import { readLiveProject } from './live-project.ts';
import { type Change, Plan, type Step, type Subject, subjectOf } from './plan.ts';
import { planDeletions } from './plan-deletions.ts';
import { planFunctions } from './plan-functions.ts';
import { planConnections, planSecrets } from './plan-keys.ts';
import { planServers } from './plan-servers.ts';
import { parseProjectFile } from './project-file.ts';

interface ApplyOptions extends ClientOptions, YesOption {
  dryRun?: boolean;
  prune?: boolean;
  strict?: boolean;
}

const WORDS = { create: ['+', 'Creating'], update: ['~', 'Updating'], delete: ['-', 'Deleting'] };
const MOST_FIELDS = 12;

function describe(change: Change): string[] {
  const { action, fields, warnings, report, trial } = change;
  const more = fields.length > MOST_FIELDS ? ` and ${fields.length - MOST_FIELDS} more` : '';
  const what = fields.length > 0 ? `: ${fields.slice(0, MOST_FIELDS).join(', ')}${more}` : '';
  return [
    `  ${WORDS[action][0]} ${subjectOf(change)}${what}`,
    ...(report ? [describeReport(report).replace(/^/gm, '    ')] : []),
    ...(trial ? [trial.summary, ...trial.warnings].map((line) => `      ${line}`) : []),
    ...warnings.filter((warning) => !report?.clients.includes(warning)).map((warning) => `      ${warning}`),
  ];
}

/** A failure stops only what depends on it. */
async function carryOut(steps: Step[]): Promise<void> {
  const unmade = new Set<Subject>();
  for (const each of steps) {
    const { change, needs } = each;
    const subject = subjectOf(change);
    const lacking = needs.find((need) => unmade.has(need));
    const { report, warnings } = { ...change, warnings: [...change.warnings] };
    try {
      if (lacking) note(`Skipped ${subject}, since the change to ${lacking} was not made.`);
      else await step(`${WORDS[change.action][1]} ${subject}`, (update) => each.run(update));
      change.status = lacking ? 'skipped' : 'done';
    } catch (error) {
      if (!(error instanceof CliError)) throw error;
      printError(`${subject}: ${error.message}`);
      Object.assign(change, { status: 'failed', error: { code: error.code, detail: error.message } });
    }
    if (change.status !== 'done') unmade.add(subject);
    if (change.report && !report) note(describeReport(change.report));
    for (const warning of change.warnings) if (!warnings.includes(warning)) warn(`${subject}: ${warning}`);
  }
}

export async function apply(path: string, options: ApplyOptions): Promise<void> {
  const api = await openProject(options);
  const { id, slug, tenant } = api.project;
  const { text, name } = await readNamedInput(path);
  const plan = new Plan(api, parseProjectFile(text, name, slug), await readLiveProject(api), {
    folder: dirname(resolve(path)),
    prune: options.prune === true,
    strict: options.strict === true,
    mayWriteSecrets: may(await api.send('GET /v1/me'), 'secrets:write', tenant.id, id),
  });
  planSecrets(plan);
  planConnections(plan);
  planFunctions(plan);
  await planServers(plan);
  planDeletions(plan);

  const { steps, problems, warnings } = plan;
  const changes = steps.map(({ change }) => change);
  const where = `${tenant.slug}/${slug}`;
  const show = options.json ? note : (...lines: string[]) => print(sanitize(lines.join('\n')));
  if (changes.length > 0) show(`Plan for ${where}`, ...changes.flatMap(describe), '');
  for (const warning of warnings) if (!problems.some(({ detail }) => detail.endsWith(warning))) warn(warning);
  if (problems[0])
    throw new CliError(
      ['Nothing was changed.', ...problems.map(({ detail }) => `  ${detail}`)].join('\n'),
      problems[0].code,
    );

  if (changes.length > 0 && !options.dryRun) {
    await confirmPlan(
      `Make ${changes.length === 1 ? 'this change' : `these ${changes.length} changes`}?`,
      options,
    );
    await carryOut(steps);
  }
  const done = changes.filter(({ status }) => status === 'done').length;
  const isShort = !options.dryRun && done < changes.length;
  if (isShort) process.exitCode = EXIT.failed;
  if (options.json) printJson({ changes, warnings });
  else if (changes.length === 0) print(`Nothing to change in ${where}.`);
  else if (!options.dryRun)
    print(
      `Made ${done} of ${changes.length} changes in ${where}.${isShort ? ' Mend the rest, and apply again.' : ''}`,
    );
}
