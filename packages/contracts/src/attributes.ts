/** Names of span attributes. OpenTelemetry's MCP conventions are still changing, so they live only here. */
export const ATTR = {
  method: 'mcp.method.name',
  protocolVersion: 'mcp.protocol.version',
  session: 'mcp.session.id',
  resourceUri: 'mcp.resource.uri',
  tool: 'gen_ai.tool.name',
  prompt: 'gen_ai.prompt.name',
  requestId: 'jsonrpc.request.id',
  errorType: 'error.type',
  httpMethod: 'http.request.method',
  httpStatus: 'http.response.status_code',
  url: 'url.full',
  query: 'db.query.text',
  rows: 'db.response.returned_rows',
  address: 'server.address',
  port: 'server.port',

  project: 'berth.project.id',
  /** One of `SpanRole`. */
  role: 'berth.span',
  /** Of a request: one of `TraceKind`, and `mcp` if it is not set. */
  kind: 'berth.kind',
  keyId: 'berth.key.id',
  /** The slug of the server or the function. */
  server: 'berth.server',
  version: 'berth.version',
  /** On the first call after a process that held state has ended: why it ended. */
  stateLost: 'berth.state.lost',
  callerId: 'berth.caller.id',
  callerName: 'berth.caller.name',
  /** Set on a call from the console. A replay also names the trace that it repeats. */
  inspector: 'berth.inspector',
  replayOf: 'berth.replay_of',
  /** Sampling passed its request over, so it is kept only if it turns out slow or fails. */
  unsampled: 'berth.unsampled',
  /** Set on a request whose tool runs as a task, and on one whose tool or prompt was not there at deploy. */
  longRunning: 'berth.long_running',
  unlisted: 'berth.unlisted',
  /** The server's own name for a tool that was called by another. */
  ownTool: 'berth.tool.own_name',
  /** On a request that a rule decided: its name or place, and `allow`, `deny` or `approve`. */
  rule: 'berth.policy.rule',
  decision: 'berth.policy.decision',
  /** The labels that the caller had seen, if a rule asks for them. */
  seen: 'berth.policy.seen',
  /** On the span of a filter: `unchanged`, `changed`, `refused` or `failed`. */
  filtered: 'berth.filter.outcome',
  /** On a member's request: the slug of the composed server that passed it on. */
  composedBy: 'berth.composed_by',
  /** Also on a request that started or watched the task. Such a request is not a call of its own in charts. */
  task: 'berth.task.id',
  /** On the request that started a task: `running`, and then how the task ended. */
  taskStatus: 'berth.task.status',
  /** How long that request itself took. Its span lasts as long as the task. */
  answeredMs: 'berth.answered_ms',
  retryOf: 'berth.task.retry_of',
  /** On a direct call that got the outcome of an earlier one with its idempotency key. */
  repeated: 'berth.repeated',
  /** How many refusals a span stands for. */
  refusals: 'berth.refusals',
  attempt: 'berth.task.attempt',
  /** What the server's owner could do about this call. */
  advice: 'berth.advice',
  /** JSON text, redacted, and ending in `CUT_MARK` if it was too long. */
  input: 'berth.input',
  output: 'berth.output',

  logLevel: 'log.level',
  logMessage: 'log.message',
  progress: 'progress',
  progressTotal: 'progress.total',
  progressMessage: 'progress.message',
  exceptionType: 'exception.type',
  exceptionMessage: 'exception.message',
  exceptionStack: 'exception.stacktrace',
  /** A digest of the code that threw, which stays when lines are added above it. */
  exceptionSite: 'berth.exception.site',
  /** It ran on a version that was not live. */
  trial: 'berth.trial',
} as const;

export type SpanRole = 'request' | 'queue' | 'cold_start' | 'execute' | 'outbound' | 'custom';

export const CUT_MARK = '…[cut]';
