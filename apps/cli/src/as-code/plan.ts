import type { DeployReport, PolicyTrial } from '@berth/contracts';
import type { ProjectApi } from '../api/client.ts';
import type { LiveProject } from './live-project.ts';
import type { ProjectFile } from './project-file.ts';

export type Kind = 'secret' | 'connection' | 'function' | 'server' | 'policy';

/** As `--json` prints it. */
export interface Change {
  action: 'create' | 'update' | 'delete';
  kind: Kind;
  name: string;
  /** What differs, for an update. */
  fields: string[];
  warnings: string[];
  report?: DeployReport;
  /** What a changed policy would have done to the recorded calls. */
  trial?: PolicyTrial;
  status: 'planned' | 'done' | 'failed' | 'skipped';
  error?: { code: string; detail: string };
}

/** Such as `server weather`. */
export type Subject = `${Kind} ${string}`;

export const subjectOf = ({ kind, name }: Pick<Change, 'kind' | 'name'>): Subject => `${kind} ${name}`;

export interface Step {
  change: Change;
  /** It is skipped if a change to one of these has not been made. */
  needs: Subject[];
  run(onProgress: (line: string) => void): Promise<unknown>;
}

/** Collects what is to be done, in order, and what stands in the way. */
export class Plan {
  readonly steps: Step[] = [];
  readonly warnings: string[] = [];
  readonly problems: { code: string; detail: string }[] = [];
  /** What the file's servers and policies name. It is not pruned, even if the file does not list it. */
  readonly named = new Set<Subject>();

  constructor(
    readonly api: ProjectApi,
    readonly file: ProjectFile,
    readonly live: LiveProject,
    readonly options: { folder: string; prune: boolean; strict: boolean; mayWriteSecrets: boolean },
  ) {}

  add(
    change: Pick<Change, 'action' | 'kind' | 'name'> & Partial<Change>,
    run: Step['run'],
    needs: Subject[] = [],
  ): Change {
    const whole: Change = {
      ...change,
      fields: change.fields ?? [],
      warnings: change.warnings ?? [],
      status: 'planned',
    };
    this.steps.push({ change: whole, needs, run });
    if (/^(secret|connection)$/.test(change.kind) && !this.options.mayWriteSecrets)
      this.refuse(
        subjectOf(change),
        `To ${change.action} it needs secrets:write, which this token lacks.`,
        'insufficient_scope',
      );
    return whole;
  }

  has(subject: Subject): boolean {
    return this.steps.some(({ change }) => subjectOf(change) === subject);
  }

  refuse(subject: Subject, detail: string, code = 'invalid_request'): void {
    this.problems.push({ code, detail: `${subject}: ${detail}` });
  }
}
