export { createLogger, type Logger } from './logger.ts';
export type { Durations } from './metrics.ts';
export { failureOf } from './outcome.ts';
export {
  captureAttributes,
  captureJson,
  captureMessage,
  captureText,
  captureUrl,
  joinLogParts,
  recapture,
} from './redaction.ts';
export { completesSensitiveKey, sensitiveValuesIn, variablesIn } from './sensitive-values.ts';
export { Histogram } from './tallies/histogram.ts';
export { openTelemetry, type Telemetry } from './telemetry.ts';
export { endSpan, parentFromHeader, parentOf, preciseNow, type SpanStart, type Tracing } from './tracing.ts';
export { oneAtATime } from './one-at-a-time.ts';
export { settledSpans, type TaskOutcome } from './task-outcomes.ts';
