import type { Approval, TaskDetail } from '@berth/contracts';

/** A task whose id its caller was given. */
export interface ToldTask {
  id: string;
  mark: string;
  callerId: string;
  /** The marks of its effects in the outside world. */
  effects: string[];
}

export interface AskedTask extends ToldTask {
  decision: 'approved' | 'denied';
  /** Whether the approver was told that the decision had been made. */
  isDecided: boolean;
}

export type Stored = Pick<TaskDetail, 'status' | 'output' | 'caller_id'>;
type Effects = ReadonlyMap<string, number>;

/** Whether a fault ended it: it lost its worker or its sandbox. */
export const wasStruck = ({ status, output }: Pick<Stored, 'status' | 'output'>) =>
  status === 'interrupted' ||
  (status === 'failed' && /sandbox_crashed|interrupted|may have partly run/.test(output ?? ''));

/** Its tool answers with its caller's id and its mark. */
export function checkTask(told: ToldTask, stored: Stored | undefined, effects: Effects): string[] {
  const { mark, callerId } = told;
  if (!stored) return [`${mark} was lost`];
  if (stored.caller_id !== callerId) return [`${mark} belongs to another caller`];
  if (stored.status !== 'completed')
    return wasStruck(stored) ? [] : [`${mark} ended as ${stored.status}: ${stored.output}`];
  if (!stored.output?.includes(`${callerId} ${mark}.`)) return [`${mark} got the reply ${stored.output}`];
  return told.effects.filter((each) => !effects.has(each)).map((each) => `${each} completed without running`);
}

export function checkApproval(
  asked: AskedTask,
  status: Approval['status'] | undefined,
  stored: Stored | undefined,
  effects: Effects,
): string[] {
  const { mark, decision, isDecided } = asked;
  if (!status) return [`the approval of ${mark} was lost`];
  if (status !== decision && (isDecided || status !== 'pending'))
    return [`${mark} was ${decision}, but is ${status}`];
  if (status === 'approved') return checkTask(asked, stored, effects);
  return effects.has(mark) ? [`${mark} ran while it was ${status}`] : [];
}
