import { examine, type Finding } from '@berth/node/doctor';
import { EXIT } from '../errors.ts';
import type { JsonOption } from '../options.ts';
import { print, printJson, sanitize } from '../terminal/output.ts';

const lineOf = (status: string, check: string, text: string) =>
  sanitize(`${status.padEnd(9)}${check.padEnd(16)}${text}`);

export async function doctor({ json }: JsonOption): Promise<void> {
  const findings: Finding[] = [];
  for await (const finding of examine()) {
    findings.push(finding);
    const { status, check, detail, remedy } = finding;
    if (!json) print(lineOf(status, check, detail), ...(remedy ? [lineOf('', '', remedy)] : []));
  }
  const isWell = findings.every(({ status }) => status !== 'failure');
  if (json) printJson({ ok: isWell, findings });
  if (!isWell) process.exitCode = EXIT.failed;
}
