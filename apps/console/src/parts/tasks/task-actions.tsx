import type { RetryTask, Task } from '@berth/contracts';
import { useForm } from '@mantine/form';
import { useNavigate } from 'react-router';
import { ButtonLink } from '../../display/buttons.tsx';
import { ConfirmButton } from '../../forms/confirm-button.tsx';
import { DialogButton, DialogForm } from '../../forms/dialog-button.tsx';
import { RadioField } from '../../forms/fields.tsx';
import { useProject } from '../../session/project-scope.tsx';

interface Props {
  task: Task;
  look?: 'plain';
  /** Where a retry is shown once it has been made. */
  pathOf: (retry: Task) => string;
}

function RetryForm({ task, pathOf }: Props) {
  const { api } = useProject();
  const navigate = useNavigate();
  const form = useForm<RetryTask>({ initialValues: { version: 'original' } });
  const versions = {
    original: { label: `The same, v${task.version}`, meaning: 'Goes on after the last finished step' },
    live: { label: 'The live one', meaning: 'Starts over' },
  };
  return (
    <DialogForm
      form={form}
      action={(retry) => api.send('POST /v1/projects/:pid/tasks/:id/retry', { id: task.id, body: retry })}
      onDone={(retried) => navigate(pathOf(retried))}
      submit="Retry"
    >
      <RadioField
        label="Version"
        description="It runs as a new task of the same caller, and its effects are real."
        choices={versions}
        {...form.getInputProps('version')}
      />
    </DialogForm>
  );
}

export function ApprovalLink({ task }: { task: Task }) {
  const { paths } = useProject();
  if (task.status !== 'awaiting_approval') return null;
  return (
    <ButtonLink look="primary" to={paths.approval(task.id)}>
      Open the approval
    </ButtonLink>
  );
}

export function TaskActions({ task, look, pathOf }: Props) {
  const { api, may } = useProject();
  if (!may('manage') || task.status === 'completed' || task.retried_as) return null;
  return task.finished_at ? (
    <DialogButton key={task.id} label="Retry" title={`Retry ${task.tool}`} look={look}>
      <RetryForm task={task} pathOf={pathOf} />
    </DialogButton>
  ) : (
    <ConfirmButton
      label="Cancel task"
      title={`Cancel ${task.tool}`}
      look={look}
      action={() => api.send('POST /v1/projects/:pid/tasks/:id/cancel', { id: task.id })}
    >
      Its code is told to stop, and its caller gets no result. What it has already done is not undone.
    </ConfirmButton>
  );
}
