import {
  ATTR,
  type GuestLog,
  type GuestSpan,
  type JsonObject,
  type Limits,
  NOT_CAPTURED,
  portOf,
  type SpanParent,
  type SpanRole,
  type WorkerCall,
} from '@berth/contracts';
import type { CallRecorder, MappedError, Outbound, OutboundEnd } from '@berth/sandbox';
import { PERSONAL, type Scrubber } from '@berth/scrubber';
import {
  captureAttributes,
  captureMessage,
  captureText,
  captureUrl,
  endSpan,
  joinLogParts,
  type LiveSpan,
  parentOf,
  preciseNow,
  sensitiveValuesIn,
  type Tracing,
} from '@berth/telemetry';
import type { Attributes } from '@opentelemetry/api';
import type { RunnableVersion } from '../versions/versions.ts';

const MAX_PROGRESS_EVENTS = 1000;
const NAME_BYTES = 200;
const MESSAGE_BYTES = 1024;
/** What an entry costs besides its text; the guest charges the same. */
const ENTRY_BYTES = 32;
/** Room for exceptions, and for the guest's note that it cut the log. */
const SPARE_BYTES = 64 * 1024;
const FRAMES = /^ {4}at .*$/gm;

/** Records what tenant code does under one span. The guest limits its own logs, but is not trusted to. */
export class SpanRecorder implements CallRecorder {
  sawException = false;
  lostStatement = false;
  #bytesLeft: number;
  #progressEvents = 0;
  #hasContext = false;
  #secrets: { project: Scrubber; all: Scrubber } | undefined;

  constructor(
    private readonly tracing: Tracing,
    private readonly call: WorkerCall,
    private readonly version: RunnableVersion,
    private readonly target: LiveSpan,
    limits: Limits,
    /** A function, because a stateful sandbox can get a new secret in the middle of a call. */
    private readonly projectSecrets: () => Scrubber,
  ) {
    this.#bytesLeft = limits.log_bytes + SPARE_BYTES;
  }

  /** Hides the project's secrets, this call's sensitive arguments, and whatever was private when its task was made. */
  get secrets(): Scrubber {
    const project = this.projectSecrets();
    if (this.#secrets?.project !== project) {
      const { task, request, isFiltered } = this.call;
      const ofTask = project.and([], task?.privacy);
      const strictest = isFiltered ? ofTask.and([], PERSONAL) : ofTask;
      this.#secrets = { project, all: strictest.and(sensitiveValuesIn(request.params, strictest)) };
    }
    return this.#secrets.all;
  }

  get parent(): SpanParent {
    return parentOf(this.target);
  }

  log({ level, parts, time }: GuestLog): void {
    if (this.#bytesLeft <= 0 || this.secrets.privacy.omits_logs) return;
    this.#spanWithContext().addEvent(
      'log',
      { [ATTR.logLevel]: level, [ATTR.logMessage]: this.#capture(joinLogParts(parts, this.secrets)) },
      time,
    );
  }

  noteLostStatement(): void {
    this.lostStatement = true;
  }

  hide(text: string): string {
    return this.secrets.text(text);
  }

  exception({ name, message, stack, site }: MappedError): void {
    this.sawException = true;
    if (this.#bytesLeft <= 0) return;
    const isKept = this.secrets.privacy.capture_payloads;
    const shown = isKept ? this.#capture(message) : NOT_CAPTURED;
    // A stack repeats the message, whose own lines may look like frames.
    const frames = stack.replace(message, '').match(FRAMES) ?? [];
    const attributes = {
      [ATTR.exceptionType]: this.#capture(name),
      [ATTR.exceptionMessage]: shown,
      ...(site && { [ATTR.exceptionSite]: site }),
      [ATTR.exceptionStack]: this.#capture(isKept ? stack : [`${name}: ${shown}`, ...frames].join('\n')),
    };
    this.#spanWithContext().addEvent('exception', attributes, preciseNow());
  }

  progress({ progress, total, message }: JsonObject): void {
    if (typeof progress !== 'number' || ++this.#progressEvents > MAX_PROGRESS_EVENTS) return;
    const attributes: Attributes = { [ATTR.progress]: progress };
    if (typeof total === 'number') attributes[ATTR.progressTotal] = total;
    if (typeof message === 'string' && !this.secrets.privacy.omits_logs)
      attributes[ATTR.progressMessage] = captureText(message, NAME_BYTES, this.secrets);
    this.target.addEvent('progress', attributes, preciseNow());
  }

  span({ name, attributes, start, end, error }: GuestSpan): void {
    this.#bytesLeft -= JSON.stringify(attributes).length;
    if (this.#bytesLeft <= 0 || this.secrets.privacy.omits_logs) return;
    const span = this.#child(
      captureText(this.#capture(name), NAME_BYTES),
      'custom',
      captureAttributes(attributes, this.secrets),
      start,
    );
    const failure =
      error === undefined
        ? undefined
        : { type: 'exception', message: captureMessage(error, MESSAGE_BYTES, this.secrets) };
    endSpan(span, failure, Math.max(start, end));
  }

  outbound({ method, url }: Outbound): ReturnType<CallRecorder['outbound']> {
    const span = this.#child(captureText(`${method} ${url.host}`, NAME_BYTES, this.secrets), 'outbound', {
      ...this.#context(),
      [ATTR.httpMethod]: method,
      [ATTR.url]: captureUrl(url, this.secrets),
      [ATTR.address]: captureText(url.hostname, NAME_BYTES, this.secrets),
      [ATTR.port]: portOf(url),
    });
    const end = ({ status, error: given, notes = [] }: OutboundEnd) => {
      const error = given && { ...given, message: captureText(given.message, MESSAGE_BYTES, this.secrets) };
      if (notes.length > 0) span.setAttribute(ATTR.advice, this.secrets.text(notes.join(' ')));
      for (const note of notes)
        span.addEvent(
          'log',
          { [ATTR.logLevel]: 'warning', [ATTR.logMessage]: this.secrets.text(note) },
          preciseNow(),
        );
      if (status !== undefined) span.setAttribute(ATTR.httpStatus, status);
      endSpan(span, error ?? (status !== undefined && status >= 400 ? { type: String(status) } : undefined));
    };
    if (!this.version.sendsTrace) return end;
    const { traceId, spanId } = parentOf(span);
    return Object.assign(end, { traceparent: `00-${traceId}-${spanId}-01` });
  }

  /** The attributes that the console filters by. They are set only on spans that show in its lists. */
  #context(): Attributes {
    const { request, parent } = this.call;
    const { slug, number, kind } = this.version;
    const { name } = request.params;
    return {
      [ATTR.server]: slug,
      [ATTR.version]: number,
      [ATTR.kind]: kind === 'function' ? kind : undefined,
      [ATTR.callerName]: request.caller.name,
      [ATTR.session]: parent.session,
      [ATTR.trial]: parent.isTrial,
      [request.method === 'prompts/get' ? ATTR.prompt : ATTR.tool]:
        typeof name === 'string' ? captureText(name, NAME_BYTES, this.secrets) : undefined,
    };
  }

  #spanWithContext(): LiveSpan {
    if (!this.#hasContext) this.target.setAttributes(this.#context());
    this.#hasContext = true;
    return this.target;
  }

  #child(name: string, role: SpanRole, attributes: Attributes, startTime?: number): LiveSpan {
    return this.tracing.start(
      name,
      { role, projectId: this.call.projectId, parent: this.parent, startTime },
      attributes,
    );
  }

  #capture(text: string): string {
    const captured = captureText(text, Math.max(0, this.#bytesLeft), this.secrets);
    this.#bytesLeft -= Buffer.byteLength(captured) + ENTRY_BYTES;
    return captured;
  }
}
