import type { Span } from '@berth/contracts';
import { ATTR } from '@berth/contracts/attributes';
import { numberOf } from '../../api/json.ts';
import { CodeBlock } from '../../display/code-block.tsx';
import { CopyIcon } from '../../display/copy-icon.tsx';
import { formatDuration, formatValue } from '../../display/format.ts';
import { PaddedPanel } from '../../display/panel.tsx';
import { RunningIcon, StatusIcon } from '../../display/status.tsx';
import { Hint } from '../../display/text.tsx';
import { DetailSection } from '../../parts/traces/detail-section.tsx';
import { PayloadSection } from '../../parts/traces/payload-section.tsx';
import type { TimeRange } from './waterfall/layout.ts';
import { isInterrupted, lookOf } from './waterfall/roles.ts';
import classes from './span-details.module.css';
import { taskOutputOf } from './task-output.ts';

const SHOWN_ELSEWHERE = new Set<string>([
  ATTR.input,
  ATTR.output,
  ATTR.query,
  ATTR.advice,
  ATTR.answeredMs,
  ATTR.role,
  ATTR.project,
]);

function Pairs({ pairs }: { pairs: [name: string, value: unknown][] }) {
  return (
    <dl className={classes.pairs}>
      {pairs.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{formatValue(value)}</dd>
        </div>
      ))}
    </dl>
  );
}

export function SpanDetails({ span, spans, range }: { span: Span; spans: Span[]; range: TimeRange }) {
  const { label, color, Icon } = lookOf(span);
  const { [ATTR.input]: input, [ATTR.output]: output, [ATTR.query]: query } = span.attributes;
  const isHttp = span.attributes[ATTR.kind] === 'function';
  const task = taskOutputOf(span, spans);
  const attributes = Object.entries(span.attributes).filter(([name]) => !SHOWN_ELSEWHERE.has(name));
  const answeredMs = numberOf(span.attributes[ATTR.answeredMs]);
  const about = Object.entries({
    Outcome: span.status_message,
    'Starts at': `+${formatDuration(span.start_ms - range.start)}`,
    [span.running ? 'So far' : 'Duration']: formatDuration(span.duration_ms),
    'Answered after': answeredMs !== undefined && formatDuration(answeredMs),
    Id: span.id,
  }).filter(([, value]) => value);
  return (
    <PaddedPanel
      title={span.name}
      icon={<Icon size={16} color={color} aria-hidden />}
      aside={
        <>
          {label} {span.running ? <RunningIcon size={15} /> : <StatusIcon status={span.status} size={15} />}
        </>
      }
      pt="sm"
    >
      {isInterrupted(span) && (
        <Hint>
          The process that ran this stopped before it ended, so its true end and outcome are unknown.
        </Hint>
      )}
      {query !== undefined && (
        <DetailSection title="Statement" tools={<CopyIcon what="the statement" value={formatValue(query)} />}>
          <CodeBlock>{formatValue(query)}</CodeBlock>
        </DetailSection>
      )}
      <PayloadSection
        title={isHttp ? 'Request' : 'Input'}
        form={isHttp ? 'http' : 'input'}
        captured={input}
      />
      {task && (
        <PayloadSection title={`Task output, attempt ${task.attempt}`} form="result" captured={task.output} />
      )}
      <PayloadSection
        title={isHttp ? 'Response' : 'Output'}
        form={isHttp ? 'http' : 'result'}
        captured={output}
      />
      {attributes.length > 0 && (
        <DetailSection title="Attributes">
          <Pairs pairs={attributes.sort(([a], [b]) => a.localeCompare(b))} />
        </DetailSection>
      )}
      <DetailSection title="Span">
        <Pairs pairs={about} />
      </DetailSection>
    </PaddedPanel>
  );
}
