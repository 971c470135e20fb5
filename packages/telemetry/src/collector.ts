import type { Settings } from '@berth/contracts';
import { ROOT_CONTEXT } from '@opentelemetry/api';
import { ExportResultCode } from '@opentelemetry/core';
import { resourceFromAttributes } from '@opentelemetry/resources';
import {
  BatchSpanProcessor,
  SamplingDecision,
  type SpanExporter,
  TraceIdRatioBasedSampler,
} from '@opentelemetry/sdk-trace';
import { exportedSpan } from './exported-span.ts';
import type { SpanListener } from './live-span.ts';
import type { Logger } from './logger.ts';

export type Collector = NonNullable<Settings['collector']>;

const WARN_EVERY_MS = 60_000;

/** The SDK reports failures only to its diagnostic logger. The URL and the answer are not logged, since either may hold a key. */
function withWarnings(exporter: SpanExporter, log: Logger): SpanExporter {
  let warnedAt = -Infinity;
  return {
    export: (spans, done) =>
      exporter.export(spans, (result) => {
        if (result.code !== ExportResultCode.SUCCESS && performance.now() - warnedAt > WARN_EVERY_MS) {
          warnedAt = performance.now();
          const { code, message } = (result.error ?? {}) as { code?: number | string; message?: string };
          const remedy =
            code === 401 || code === 403 ? 'OTEL_EXPORTER_OTLP_HEADERS' : 'OTEL_EXPORTER_OTLP_ENDPOINT';
          log.warn(
            { spans: spans.length },
            `could not export traces to the collector (${code ?? message}); check ${remedy}`,
          );
        }
        done(result);
      }),
    shutdown: () => exporter.shutdown(),
  };
}

/** Samples by the trace's id, so that all nodes export the same traces. The store still gets every span. */
export async function exportTo(
  { url, protocol, share, resource }: Collector,
  log: Logger,
): Promise<SpanListener & { shutdown(): Promise<void> }> {
  const { OTLPTraceExporter } = await (protocol === 'http/protobuf'
    ? import('@opentelemetry/exporter-trace-otlp-proto')
    : import('@opentelemetry/exporter-trace-otlp-http'));
  const batches = new BatchSpanProcessor({
    exporter: withWarnings(new OTLPTraceExporter({ url }), log),
    scheduledDelayMillis: 1000,
  });
  const sampler = new TraceIdRatioBasedSampler(share);
  const service = resourceFromAttributes(resource);
  return {
    onEnd(span) {
      const { decision } = sampler.shouldSample(ROOT_CONTEXT, span.traceId);
      if (share === 1 || decision === SamplingDecision.RECORD_AND_SAMPLED)
        batches.onEnd(exportedSpan(span, service));
    },
    shutdown: () => batches.shutdown(),
  };
}
