import type { Server } from '@berth/contracts';
import { Checkbox, Text } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useState } from 'react';
import { ApiError, hasCode } from '../../api/errors.ts';
import { DialogButton, type DialogButtonProps, DialogForm } from '../../forms/dialog-button.tsx';
import { useProject } from '../../session/project-scope.tsx';

interface Props {
  slug: string;
  version: number;
  look?: DialogButtonProps['look'];
  onDone?: (server: Server) => void;
}

function RollbackForm({ slug, version, onDone }: Props) {
  const { api } = useProject();
  const form = useForm({ initialValues: { allowed: false } });
  const [widens, setWidens] = useState(false);
  const rollBack = ({ allowed }: typeof form.values) =>
    api
      .send('POST /v1/projects/:pid/servers/:slug/rollback', {
        slug,
        body: { version, allow_wider_access: allowed },
      })
      .catch((error: ApiError) => {
        if (!hasCode(error, 'wider_access')) throw error;
        setWidens(true);
        const changes = error.errors.map(({ message }) => message).join(', and ');
        throw new ApiError(
          error.status,
          `Nothing was rolled back, because version ${version} would ${changes}.`,
        );
      });
  return (
    <DialogForm
      form={form}
      action={rollBack}
      onDone={onDone}
      submit="Roll back"
      isDisabled={widens && !form.values.allowed}
    >
      <Text size="sm">
        New calls get the code, vars and settings of version {version}. Calls that are running finish where
        they are.
      </Text>
      {widens && (
        <Checkbox label="Allow this wider access" {...form.getInputProps('allowed', { type: 'checkbox' })} />
      )}
    </DialogForm>
  );
}

export function RollbackButton(props: Props) {
  return (
    <DialogButton label="Roll back" look={props.look} title={`Roll back to version ${props.version}`}>
      <RollbackForm {...props} />
    </DialogButton>
  );
}
