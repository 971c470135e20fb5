import type { TraceDetail } from '@berth/contracts';
import { IconRepeat } from '@tabler/icons-react';
import { onDemand } from '../../../display/on-demand.tsx';
import { DialogButton } from '../../../forms/dialog-button.tsx';
import { useProject } from '../../../session/project-scope.tsx';
import { recordedCall } from './recorded-call.ts';

const ReplayForm = onDemand('the form', () => import('./replay-form.tsx'));

/** Renders nothing unless the trace is of a tool, a resource or a prompt, and the person may call it. */
export function ReplayButton({ trace }: { trace: TraceDetail }) {
  const { may } = useProject();
  const recorded = recordedCall(trace);
  if (!recorded || !may('manage')) return null;
  return (
    <DialogButton
      label="Replay"
      title={`Replay ${trace.name}`}
      look="plain"
      icon={<IconRepeat size={14} />}
      size="lg"
    >
      <ReplayForm trace={trace} recorded={recorded} />
    </DialogButton>
  );
}
