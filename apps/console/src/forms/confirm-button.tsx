import { Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { DialogButton, type DialogButtonProps, DialogForm } from './dialog-button.tsx';

interface Props extends DialogButtonProps {
  action: () => Promise<unknown>;
  /** What has to be typed first, where data is lost for good. */
  typed?: string;
}

function Confirmation({ label, look, action, typed, children }: Props) {
  const form = useForm({ initialValues: { typed: '' } });
  return (
    <DialogForm
      form={form}
      action={action}
      submit={label}
      isDangerous={look === 'danger'}
      isDisabled={typed !== undefined && form.values.typed.trim() !== typed}
    >
      <Text size="sm">{children}</Text>
      {typed !== undefined && (
        <TextInput
          label={`Type ${typed} to confirm`}
          autoComplete="off"
          data-autofocus
          {...form.getInputProps('typed')}
        />
      )}
    </DialogForm>
  );
}

/** Its children describe what confirming does. */
export function ConfirmButton({ look = 'danger', ...props }: Props) {
  return (
    <DialogButton label={props.label} title={props.title} look={look}>
      <Confirmation look={look} {...props} />
    </DialogButton>
  );
}

interface DeleteProps extends Pick<Props, 'action' | 'children'> {
  name: string;
  /** The name has to be typed first. */
  isTyped?: boolean;
}

export const DeleteButton = ({ name, isTyped, ...props }: DeleteProps) => (
  <ConfirmButton label="Delete" title={`Delete ${name}`} typed={isTyped ? name : undefined} {...props} />
);
