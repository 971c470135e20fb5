import type { TraceDetail } from '@berth/contracts';
import { useDisclosure } from '@mantine/hooks';
import { IconRepeat } from '@tabler/icons-react';
import { lazy, Suspense } from 'react';
import { useNavigate } from 'react-router';
import { PlainButton } from '../../../display/buttons.tsx';
import { paths } from '../../../display/paths.ts';
import { Loading } from '../../../display/query-states.tsx';
import { Dialog } from '../../../forms/dialog-button.tsx';
import { useProject } from '../../../session/project-scope.tsx';
import { recordedCall } from './recorded-call.ts';

const ReplayForm = lazy(() => import('./replay-form.tsx'));

/** Renders nothing unless the trace is of a tool, a resource or a prompt, and the person may call it. */
export function ReplayButton({ trace }: { trace: TraceDetail }) {
  const { id, may } = useProject();
  const navigate = useNavigate();
  const [isOpen, { open, close }] = useDisclosure();
  const recorded = recordedCall(trace);
  if (!recorded || !may('manage')) return null;

  function onReplayed(traceId: string) {
    close();
    void navigate(paths.trace(id, traceId));
  }
  return (
    <>
      <PlainButton leftSection={<IconRepeat size={14} />} onClick={open}>
        Replay
      </PlainButton>
      <Dialog title={`Replay ${trace.name}`} size="lg" opened={isOpen} onClose={close}>
        <Suspense fallback={<Loading label="Loading the form" />}>
          <ReplayForm trace={trace} recorded={recorded} onReplayed={onReplayed} onClose={close} />
        </Suspense>
      </Dialog>
    </>
  );
}
