import { ApiClient, type BodyOf } from '@berth/api-client';
import { CLI_AGENT, Problem, type Project } from '@berth/contracts';
import { CliError } from '../errors.ts';
import { CLIENT_INFO } from '../version.ts';

export const USER_AGENT = CLI_AGENT + CLIENT_INFO.version;

/** A refusal by the management API. */
export class ApiError extends CliError {
  constructor(readonly problem: Problem) {
    super(problem.detail, problem.code);
  }
}

export const hasStatus = (error: unknown, status: number) =>
  error instanceof ApiError && error.problem.status === status;

/** For `catch`, where a refusal with this status is expected. Any other error is thrown again. */
export const unlessStatus =
  (status: number) =>
  (error: unknown): undefined => {
    if (!hasStatus(error, status)) throw error;
  };

/** Where a 404 only means that there is none. */
export const unlessMissing = unlessStatus(404);

export function unreachable(url: string, error: unknown): CliError {
  const { cause } = error as { cause?: NodeJS.ErrnoException };
  return new CliError(
    `Cannot reach ${new URL(url).origin} (${cause?.code ?? cause?.message ?? String(error)}). Is Berth running there?`,
    'unreachable',
  );
}

/** Stricter than a URL needs, so that a mistyped slug is refused before it is sent. */
function segment(name: string): string {
  if (/^[\w-]+$/.test(name)) return name;
  throw new CliError('A slug or an id holds only letters, digits and hyphens.');
}

export class Api<Bound extends string = never> extends ApiClient<Bound> {
  constructor(
    readonly url: string,
    /** Left out for what is asked before logging in. */
    readonly token?: string,
    bound?: Record<Bound, string>,
  ) {
    super({ url, bound, headers: { 'user-agent': USER_AGENT, authorization: token && `Bearer ${token}` } });
  }

  protected override segment = segment;

  protected unreachable(cause: unknown) {
    return unreachable(this.url, cause);
  }

  protected refused({ status }: Response, body: unknown) {
    const problem = Problem.safeParse(body).data;
    if (problem) return new ApiError(problem);
    return new CliError(
      `${this.url} answered ${status}, and not as Berth does. Check the address.`,
      'unreachable',
    );
  }
}

/** Fills in the ids of one project and its tenant. */
export class ProjectApi extends Api<'pid' | 'tid'> {
  constructor(
    { url, token }: Api,
    readonly project: Project,
  ) {
    super(url, token, { pid: project.id, tid: project.tenant.id });
  }

  /** On the API's own address, which is known to be reachable and to deserve the token. */
  endpointOf(slug: string): URL {
    return new URL(`${this.url}/mcp/${this.project.tenant.slug}/${this.project.slug}/${segment(slug)}`);
  }
}

export type DeployRequest = BodyOf<'POST /v1/projects/:pid/servers'>;
