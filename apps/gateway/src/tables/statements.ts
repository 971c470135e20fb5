import {
  ATTR,
  BerthError,
  type Quotas,
  type Settings,
  type SpanParent,
  type Sql,
  type SqlResult,
} from '@berth/contracts';
import { checkStatement, ProjectData } from '@berth/data';
import { Scrubber } from '@berth/scrubber';
import { captureText, endSpan, parentOf, type Telemetry } from '@berth/telemetry';
import { Inject, Injectable } from '@nestjs/common';
import { type RevisedProject, Scrubbers } from '../accounts/secrets/scrubbers.ts';
import { SETTINGS, TELEMETRY } from '../core/dependencies.ts';
import type { SqlCaller } from './sql-callers.ts';

const QUERY_BYTES = 8192;
const MESSAGE_BYTES = 1024;
const REFUSAL_CHARACTERS = 2000;
const MOST_VALUES = 200;

export interface SqlRequest extends Sql {
  project: RevisedProject & { tenant: { quotas: unknown } };
  caller: SqlCaller;
  /** The slug of the server or the function that sent it. */
  sender?: string;
  parent: SpanParent | undefined;
  traced(traceId: string): void;
}

/** Scrubs a statement's parameters, because PostgreSQL's error messages quote them. */
const valuesIn = (params: Sql['params']) =>
  new Scrubber(
    (params ?? [])
      .flat()
      .slice(0, MOST_VALUES)
      .map((value) => (typeof value === 'string' ? value : JSON.stringify(value)).slice(0, MESSAGE_BYTES)),
  );

/** Checks, runs and logs a statement, whichever way it came. Its values are not logged. */
@Injectable()
export class Statements {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    @Inject(TELEMETRY) private readonly telemetry: Telemetry,
    private readonly tables: ProjectData,
    private readonly scrubbers: Scrubbers,
  ) {}

  async run({ project, caller, sender, parent, query, params, ...request }: SqlRequest): Promise<SqlResult> {
    const { limits } = this.settings;
    const secrets = await this.scrubbers.of(project);
    const span = this.telemetry.tracing.start(
      'SQL',
      { role: 'request', projectId: project.id, parent },
      {
        [ATTR.kind]: 'sql',
        [ATTR.method]: 'sql',
        [ATTR.keyId]: caller.keyId,
        [ATTR.callerName]: caller.name,
        [ATTR.server]: sender,
        [ATTR.query]: captureText(query, QUERY_BYTES, secrets),
      },
    );
    request.traced(parentOf(span).traceId);
    try {
      const { access } = caller;
      const statement = await checkStatement(query, access, limits);
      span.rename(`SQL ${statement.operation}`);
      const mostBytes = Math.min(
        limits.data_bytes,
        (project.tenant.quotas as Quotas).storage_bytes ?? Infinity,
      );
      const result = await this.tables.run({
        projectId: project.id,
        access,
        statement,
        values: params ?? [],
        mostBytes,
      });
      endSpan(span.setAttribute(ATTR.rows, result.row_count));
      return result;
    } catch (error) {
      const refusal =
        error instanceof BerthError &&
        new BerthError(error.code, secrets.text(error.message, REFUSAL_CHARACTERS), error.details);
      endSpan(
        span,
        refusal
          ? { type: refusal.code, message: captureText(refusal.message, MESSAGE_BYTES, valuesIn(params)) }
          : { type: 'internal' },
      );
      throw refusal || error;
    }
  }
}
