import { Group, Progress, Stack, Text } from '@mantine/core';
import { formatValue } from '../../display/format.ts';
import { Muted } from '../../display/text.tsx';
import { ProblemAlert } from '../../forms/problem-alert.tsx';
import classes from './call.module.css';
import { numberOf, textOf } from '../../api/json.ts';
import { Questions } from './questions.tsx';
import { ReplyView } from './reply-view.tsx';
import type { CallState } from './use-call.ts';

function CallProgress({ progress = {}, status, asking }: CallState) {
  const [done = 0, total] = [progress.progress, progress.total].map(numberOf);
  const isRunning = status === 'running';
  return (
    <Stack gap={6}>
      <Group justify="space-between" wrap="nowrap" fz="xs" c="dimmed">
        <Text inherit truncate>
          {asking
            ? 'Waiting for your answer'
            : (textOf(progress.message) ?? (isRunning ? 'Running' : 'Progress'))}
        </Text>
        <Text inherit flex="none">
          {total ? `${done} / ${total}` : Number(done.toFixed(3)) || ''}
        </Text>
      </Group>
      <Progress
        size="sm"
        aria-label="Progress"
        value={total ? Math.min(100, (done / total) * 100) : asking ? 0 : 100}
        animated={isRunning && !asking && !total}
        color={isRunning ? undefined : status === 'ok' ? 'var(--mint)' : 'var(--slate)'}
      />
    </Stack>
  );
}

/** A call as it goes: its progress, its log messages, its questions and its end. */
export function CallView({ state }: { state: CallState }) {
  const { status, progress, logs, asking, reply, problem } = state;
  return (
    <Stack>
      {(progress || status === 'running') && <CallProgress {...state} />}
      {logs.length > 0 && (
        <div className={classes.logs} role="log" aria-label="Log messages" tabIndex={0}>
          <div>
            {logs.map(({ level, data }, index) => (
              <div key={index} className={classes.log}>
                <span data-level={textOf(level)}>{textOf(level)}</span>
                <span>{formatValue(data)}</span>
              </div>
            ))}
          </div>
        </div>
      )}
      {asking && <Questions key={asking.round} questions={asking.questions} answer={asking.answer} />}
      {reply && <ReplyView reply={reply} />}
      <ProblemAlert problem={problem} />
      {status === 'cancelled' && (
        <Muted>You cancelled the call. What it had done by then is not undone.</Muted>
      )}
    </Stack>
  );
}
