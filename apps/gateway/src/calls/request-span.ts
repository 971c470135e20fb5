import {
  ATTR,
  identityOf,
  type JsonObject,
  type Limits,
  NOT_CAPTURED,
  type SpanParent,
} from '@berth/contracts';
import type { RequestSpanStart, NewTask } from '@berth/db';
import { REDACTED, type Scrubber } from '@berth/scrubber';
import {
  captureJson,
  captureText,
  type LiveSpan,
  parentFromHeader,
  parentOf,
  preciseNow,
  sensitiveValuesIn,
  type Tracing,
  variablesIn,
} from '@berth/telemetry';
import type { Attributes } from '@opentelemetry/api';
import { isUnsampled } from '../core/sampling.ts';
import { type LiveServer, toolShownAs } from '../servers/live-server.ts';
import type { ServerCall } from './server-call.ts';

const NAME_BYTES = 200;
const NAMED_BY: Record<string, string> = { 'tools/call': ATTR.tool, 'prompts/get': ATTR.prompt };

interface SpanStart {
  name: string;
  projectId: string;
  parent: SpanParent | undefined;
  attributes: Attributes;
  /** `secrets` also hides `values`, which are the values of the input's sensitive keys. */
  secrets: Scrubber;
  values: string[];
  outer?: RequestSpan;
}

export class RequestSpan {
  readonly span: LiveSpan;
  /** The parent of the spans that this request causes. */
  readonly parent: SpanParent;
  readonly secrets: Scrubber;
  /** Milliseconds, rounded to whole microseconds as in the key of the request's entry. */
  readonly startedAt = Math.round(preciseNow() * 1000) / 1000;
  /** Whether the request started a task or only watched one. Either way, metrics count the task when it ends. */
  task: 'started' | 'watched' | undefined;

  constructor(
    tracing: Tracing,
    private readonly start: SpanStart,
  ) {
    const { name, projectId, parent, attributes } = start;
    this.span = tracing.start(
      name,
      { role: 'request', projectId, parent, startTime: this.startedAt },
      attributes,
    );
    this.parent = parentOf(this.span);
    this.secrets = start.secrets;
  }

  get server(): string {
    return this.start.attributes[ATTR.server] as string;
  }

  /** What a task keeps of the request that starts it. */
  forTask(): Pick<NewTask, 'requestSpans' | 'privacy' | 'capturedInput'> {
    const { attributes, values } = this.start;
    const input = attributes[ATTR.input] as string;
    const { capture_payloads, redact_keys, omits_logs } = this.secrets.privacy;
    return {
      requestSpans: this.#withOuter().map((request) => request.#asBegun()),
      privacy: this.secrets.hidesMore ? { capture_payloads, redact_keys, omits_logs, values } : undefined,
      capturedInput: input.includes(REDACTED) ? input : undefined,
    };
  }

  noteOwnTool(name: string): void {
    this.span.setAttribute(
      ATTR.ownTool,
      (this.start.attributes[ATTR.ownTool] = captureText(name, NAME_BYTES)),
    );
  }

  /** Also changes the enclosing composed server's span. */
  replaceInput(captured: string): void {
    for (const { span, start } of this.#withOuter())
      span.setAttribute(ATTR.input, (start.attributes[ATTR.input] = captured));
  }

  /** Sets the attributes on the enclosing composed server's span too. */
  note(attributes: Attributes): void {
    for (const { span, start } of this.#withOuter()) {
      span.setAttributes(attributes);
      Object.assign(start.attributes, attributes);
    }
  }

  noteTask(id: string, role: 'started' | 'watched'): void {
    for (const request of this.#withOuter()) {
      if (request.task) continue;
      request.task = role;
      request.span.setAttribute(ATTR.task, id);
      if (role === 'watched') continue;
      request.span.setAttributes({ [ATTR.taskStatus]: 'running', [ATTR.longRunning]: true });
      // A composed server's span may have been sampled out before the tool was known to be long-running.
      if (request.parent.unsampled) request.span.setAttribute(ATTR.unsampled, false);
    }
  }

  #withOuter(): RequestSpan[] {
    const { outer } = this.start;
    return outer ? [this, ...outer.#withOuter()] : [this];
  }

  #asBegun(): RequestSpanStart {
    const { name, parent, attributes } = this.start;
    const {
      [ATTR.input]: _input,
      [ATTR.unsampled]: _unsampled,
      [ATTR.longRunning]: _long,
      ...facts
    } = attributes;
    return {
      id: this.parent.spanId,
      parent_id: parent?.spanId,
      name,
      start_ms: this.startedAt,
      attributes: facts,
    };
  }
}

const templatesOf = ({ manifest }: LiveServer) =>
  manifest.resource_templates.map(({ uriTemplate }) => String(uriTemplate));

/** A URI holds the caller's input. When payloads are not captured, only a listed URI or template is kept. */
function captureUri(uri: string, server: LiveServer, secrets: Scrubber): string {
  const isKept =
    secrets.privacy.capture_payloads || server.manifest.resources.some((listed) => listed.uri === uri);
  const shown = isKept ? uri : templatesOf(server).find((template) => variablesIn(uri, template));
  return captureText(shown ?? NOT_CAPTURED, NAME_BYTES, secrets);
}

function captureInput(server: LiveServer, params: JsonObject, input: unknown, bytes: number) {
  const captured = captureJson(input, bytes, server.secrets);
  const hasUri = typeof params.uri === 'string';
  // Skips the search for the common input, which is not truncated and has no sensitive key.
  const mayHaveSome =
    hasUri || captured === NOT_CAPTURED || captured.includes(REDACTED) || captured.length * 3 > bytes;
  const values = mayHaveSome
    ? sensitiveValuesIn(params, server.secrets, hasUri ? templatesOf(server) : [])
    : [];
  const secrets = server.secrets.and(values);
  return { values, secrets, captured: values.length > 0 ? captureJson(input, bytes, secrets) : captured };
}

export function startRequestSpan(
  tracing: Tracing,
  call: ServerCall & { span?: RequestSpan },
  limits: Limits,
): RequestSpan {
  const {
    server,
    request,
    requestId,
    protocolVersion,
    sessionId,
    traceparent,
    inspection,
    span: outer,
  } = call;
  const { params, caller } = request;
  const method = captureText(request.method, NAME_BYTES);
  const nameAttribute = Object.hasOwn(NAMED_BY, method) ? NAMED_BY[method] : undefined;
  const input = nameAttribute ? (params.arguments ?? {}) : params;
  const { values, secrets, captured } = captureInput(server, params, input, limits.captured_bytes);
  const attributes: Attributes = {
    [ATTR.method]: method,
    [ATTR.protocolVersion]: protocolVersion,
    [ATTR.requestId]: captureText(String(requestId), NAME_BYTES),
    [ATTR.server]: server.slug,
    [ATTR.version]: server.version,
    [ATTR.callerId]: identityOf(caller),
    [ATTR.callerName]: caller.name,
    [ATTR.input]: captured,
    ...call.attributes,
  };
  if (sessionId) attributes[ATTR.session] = sessionId;
  if (outer) attributes[ATTR.composedBy] = outer.server;
  if (typeof params.uri === 'string') attributes[ATTR.resourceUri] = captureUri(params.uri, server, secrets);
  if (inspection) Object.assign(attributes, { [ATTR.inspector]: true, [ATTR.replayOf]: inspection.replayOf });
  let name = method;
  if (nameAttribute && typeof params.name === 'string') {
    name += ` ${(attributes[nameAttribute] = captureText(params.name, NAME_BYTES, server.secrets))}`;
    const tool = method === 'tools/call' ? toolShownAs(server, params.name) : undefined;
    const isListed =
      tool ??
      (params.name === server.waitTool ||
        server.manifest.prompts.some((prompt) => prompt.name === params.name));
    if (tool?.longRunning) attributes[ATTR.longRunning] = true;
    if (!isListed) attributes[ATTR.unlisted] = true;
  }
  const unsampled =
    isUnsampled(server.sampleRate) && !inspection && !call.scriptStep && !attributes[ATTR.longRunning];
  if (unsampled) attributes[ATTR.unsampled] = true;
  const span = new RequestSpan(tracing, {
    name,
    projectId: server.project.id,
    parent: parentFromHeader(traceparent),
    attributes,
    secrets,
    values,
    outer,
  });
  if (sessionId) span.parent.session = sessionId;
  if (inspection?.isTrial) span.parent.isTrial = true;
  if (unsampled) span.parent.unsampled = true;
  return span;
}
