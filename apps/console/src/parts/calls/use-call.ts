import type { InspectorCall, TraceStatus } from '@berth/contracts';
import { useWindowEvent } from '@mantine/hooks';
import { useEffect, useRef, useState } from 'react';
import type { Json } from '../../api/json.ts';
import { ignoreSecondClick } from '../../forms/use-action.ts';
import { useProject } from '../../session/project-scope.tsx';
import { type Reply, runCall, sendCall } from './run-call.ts';

const MOST_LOGS = 500;
/** For a handler that goes on after its question was refused. Closing the request then cancels it. */
const REFUSAL_TIMEOUT_MS = 1000;

export interface CallState {
  status: TraceStatus | 'running';
  traceId?: string;
  progress?: Json;
  logs: Json[];
  asking?: { round: number; questions: Json; answer: (answers: Json) => void };
  reply?: Reply;
  /** Why there is no reply. */
  problem?: string;
  durationMs?: number;
}

/** One call at a time. Starting another, or leaving the view, cancels it. */
export function useCall(slug: string) {
  const { api } = useProject();
  const [state, setState] = useState<CallState>();
  const running = useRef<AbortController>(null);
  const isPageClosing = useRef(false);
  useEffect(() => () => running.current?.abort(), []);
  useWindowEvent('pagehide', () => {
    isPageClosing.current = true;
    running.current?.abort();
  });

  async function start(call: InspectorCall): Promise<CallState> {
    ignoreSecondClick();
    running.current?.abort();
    const { signal } = (running.current = new AbortController());
    const startedAt = performance.now();
    let latest: CallState = { status: 'running', logs: [] };
    let round = 0;
    const change = (changes: Partial<CallState>) => {
      latest = { ...latest, ...changes };
      if (running.current?.signal === signal) setState(latest);
    };
    const end = (changes: Partial<CallState>) =>
      change({ ...changes, asking: undefined, durationMs: performance.now() - startedAt });

    change({});
    try {
      const reply = await runCall((body) => sendCall(api, slug, body, { signal }), call, {
        onTrace: (traceId) => change({ traceId }),
        onNotification(method, params) {
          if (method === 'notifications/progress') change({ progress: params });
          if (method === 'notifications/message')
            change({ logs: [...latest.logs, params].slice(-MOST_LOGS) });
        },
        // Between rounds there is no request to close, and the call would keep waiting until its time limit.
        onUnanswered: (refusal) =>
          void sendCall(api, slug, refusal, {
            signal: AbortSignal.timeout(REFUSAL_TIMEOUT_MS),
            keepalive: isPageClosing.current,
          }).catch(() => {}),
        ask: (questions) =>
          new Promise<Json>((answer, reject) => {
            signal.addEventListener('abort', reject);
            if (Object.keys(questions).length === 0) answer({});
            else change({ asking: { round: ++round, questions, answer } });
          }).finally(() => {
            ignoreSecondClick();
            change({ asking: undefined });
          }),
      });
      end({ reply, status: reply.error || reply.result.isError === true ? 'error' : 'ok' });
    } catch (error) {
      if (signal.aborted) end({ status: 'cancelled' });
      else end({ status: 'error', problem: error instanceof Error ? error.message : String(error) });
    }
    return latest;
  }

  return { state, start, cancel: () => running.current?.abort(), isRunning: state?.status === 'running' };
}
