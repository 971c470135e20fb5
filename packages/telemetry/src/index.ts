export { createLogger, type Logger } from './logger.ts';
export type { Durations } from './metrics-durations.ts';
export { failureOf } from './outcome.ts';
export { captureAttributes, captureJson, captureText, captureUrl } from './redaction.ts';
export { Histogram } from './tallies/histogram.ts';
export { openTelemetry, type Telemetry } from './telemetry.ts';
export { endSpan, parentFromHeader, parentOf, preciseNow, type SpanStart, type Tracing } from './tracing.ts';
