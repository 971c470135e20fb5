import { ATTR, identityOf, type Limits, type SpanParent } from '@berth/contracts';
import { captureJson, captureText, parentFromHeader, parentOf, type Tracing } from '@berth/telemetry';
import type { Attributes, Span } from '@opentelemetry/api';
import { isPassedOver } from '../traces/recordings.service.ts';
import type { ServerCall } from './server-call.ts';

const NAME_BYTES = 200;
const NAMED_BY: Record<string, string> = { 'tools/call': ATTR.tool, 'prompts/get': ATTR.prompt };

/** Opens the span of an MCP request. `parent` is for what it leads to. */
export function startRequestSpan(
  tracing: Tracing,
  call: ServerCall,
  limits: Limits,
): { span: Span; parent: SpanParent } {
  const { server, request, requestId, protocolVersion, sessionId, traceparent, inspection } = call;
  const { params, caller } = request;
  const method = captureText(request.method, NAME_BYTES);
  const nameAttribute = Object.hasOwn(NAMED_BY, method) ? NAMED_BY[method] : undefined;
  const attributes: Attributes = {
    [ATTR.method]: method,
    [ATTR.protocolVersion]: protocolVersion,
    [ATTR.requestId]: captureText(String(requestId), NAME_BYTES),
    [ATTR.server]: server.slug,
    [ATTR.version]: server.version,
    [ATTR.callerId]: identityOf(caller),
    [ATTR.callerName]: caller.name,
    [ATTR.input]: captureJson(
      nameAttribute ? (params.arguments ?? {}) : params,
      limits.captured_bytes,
      server.secrets,
    ),
  };
  if (sessionId) attributes[ATTR.session] = sessionId;
  if (typeof params.uri === 'string')
    attributes[ATTR.resourceUri] = captureText(params.uri, NAME_BYTES, server.secrets);
  if (inspection) Object.assign(attributes, { [ATTR.inspector]: true, [ATTR.replayOf]: inspection.replayOf });
  let name = method;
  if (nameAttribute && typeof params.name === 'string') {
    name += ` ${(attributes[nameAttribute] = captureText(params.name, NAME_BYTES, server.secrets))}`;
    const tool = method === 'tools/call' ? server.tools.get(params.name) : undefined;
    const isListed =
      tool ??
      (params.name === server.waitTool ||
        server.manifest.prompts.some((prompt) => prompt.name === params.name));
    if (tool?.longRunning) attributes[ATTR.longRunning] = true;
    if (!isListed) attributes[ATTR.unlisted] = true;
  }
  const unsampled = isPassedOver(server.sampleRate) && !inspection && !attributes[ATTR.longRunning];
  if (unsampled) attributes[ATTR.unsampled] = true;
  const span = tracing.start(
    name,
    { role: 'request', projectId: server.project.id, parent: parentFromHeader(traceparent) },
    attributes,
  );
  const parent = parentOf(span);
  if (sessionId) parent.session = sessionId;
  if (unsampled) parent.unsampled = true;
  return { span, parent };
}
