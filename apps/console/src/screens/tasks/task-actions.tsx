import type { RetryTask, Task } from '@berth/contracts';
import { Radio, Stack } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useNavigate } from 'react-router';
import { paths } from '../../display/paths.ts';
import { ConfirmButton } from '../../forms/confirm-button.tsx';
import { DialogButton, DialogForm } from '../../forms/dialog-button.tsx';
import { useProject } from '../../session/project-scope.tsx';
import { may } from '../../session/rights.ts';
import { useSession } from '../../session/session.tsx';

function RetryForm({ task }: { task: Task }) {
  const { api } = useSession();
  const { id } = useProject();
  const navigate = useNavigate();
  const form = useForm<RetryTask>({ initialValues: { version: 'original' } });
  return (
    <DialogForm
      form={form}
      action={(retry) =>
        api.send('POST /v1/projects/:pid/tasks/:id/retry', { pid: id, id: task.id, body: retry })
      }
      onDone={(retried) => navigate(paths.task(id, retried.id))}
      submit="Retry"
    >
      <Radio.Group
        label="Version"
        description="It runs as a new task of the same caller, and its effects are real."
        {...form.getInputProps('version')}
      >
        <Stack gap="xs" mt="xs">
          <Radio
            value="original"
            label={`The same, v${task.version}`}
            description="Goes on after the last finished step"
          />
          <Radio value="live" label="The live one" description="Starts over" />
        </Stack>
      </Radio.Group>
    </DialogForm>
  );
}

export function TaskActions({ task, look }: { task: Task; look?: 'plain' }) {
  const { api, me } = useSession();
  const { id, tenant } = useProject();
  if (!may(me, 'manage', tenant.id) || task.status === 'completed') return null;
  return task.finished_at ? (
    <DialogButton key={task.id} label="Retry" title={`Retry ${task.tool}`} look={look}>
      <RetryForm task={task} />
    </DialogButton>
  ) : (
    <ConfirmButton
      label="Cancel task"
      title={`Cancel ${task.tool}`}
      look={look}
      action={() => api.send('POST /v1/projects/:pid/tasks/:id/cancel', { pid: id, id: task.id })}
    >
      Its code is told to stop, and its caller gets no result. What it has already done is not undone.
    </ConfirmButton>
  );
}
