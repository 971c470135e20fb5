import type { Task } from '@berth/contracts';
import { useEffect, useState } from 'react';
import { formatDuration } from '../../display/format.ts';

const TICK_MS = 1000;

/** It counts on while the task has not finished. */
export function TaskAge({ task: { created_at, finished_at } }: { task: Task }) {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    if (finished_at) return undefined;
    const timer = setInterval(() => setNow(Date.now()), TICK_MS);
    return () => clearInterval(timer);
  }, [finished_at]);
  return formatDuration((finished_at ? Date.parse(finished_at) : now) - Date.parse(created_at));
}
