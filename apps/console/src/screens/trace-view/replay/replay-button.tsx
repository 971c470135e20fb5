import type { TraceDetail } from '@berth/contracts';
import { Button, Modal } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconRepeat } from '@tabler/icons-react';
import { lazy, Suspense } from 'react';
import { useNavigate } from 'react-router';
import { paths } from '../../../display/paths.ts';
import { Loading } from '../../../display/query-states.tsx';
import { useProject } from '../../../session/project-scope.tsx';
import { may } from '../../../session/rights.ts';
import { useSession } from '../../../session/session.tsx';
import { recordedCall } from './recorded-call.ts';

const ReplayForm = lazy(() => import('./replay-form.tsx'));

/** Renders nothing unless the trace is of a tool, a resource or a prompt, and the person may call it. */
export function ReplayButton({ trace }: { trace: TraceDetail }) {
  const { me } = useSession();
  const { id, tenant } = useProject();
  const navigate = useNavigate();
  const [isOpen, { open, close }] = useDisclosure();
  const recorded = recordedCall(trace);
  if (!recorded || !may(me, 'manage', tenant.id)) return null;

  function onReplayed(traceId: string) {
    close();
    void navigate(paths.trace(id, traceId));
  }
  return (
    <>
      <Button size="xs" variant="default" leftSection={<IconRepeat size={14} />} onClick={open}>
        Replay
      </Button>
      <Modal.Root opened={isOpen} onClose={close} closeOnClickOutside={false} size="lg">
        <Modal.Overlay />
        <Modal.Content>
          <Modal.Header role="presentation">
            <Modal.Title fw={620} style={{ overflowWrap: 'anywhere' }}>
              Replay {trace.name}
            </Modal.Title>
            <Modal.CloseButton aria-label="Close" />
          </Modal.Header>
          <Modal.Body>
            <Suspense fallback={<Loading label="Loading the form" />}>
              <ReplayForm trace={trace} recorded={recorded} onReplayed={onReplayed} onClose={close} />
            </Suspense>
          </Modal.Body>
        </Modal.Content>
      </Modal.Root>
    </>
  );
}
