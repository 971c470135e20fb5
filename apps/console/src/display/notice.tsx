import { Alert, type AlertProps } from '@mantine/core';
import { IconAlertCircle, IconAlertTriangle, IconCircleCheck } from '@tabler/icons-react';

const TONES = {
  success: { color: 'var(--green)', Icon: IconCircleCheck, role: 'status' },
  warning: { color: 'var(--amber)', Icon: IconAlertTriangle, role: 'alert' },
  failure: { color: 'var(--red)', Icon: IconAlertCircle, role: 'alert' },
};

/** Quieter than Mantine's own alert, whose fill distracts from the code and forms around it. */
export function Notice({
  tone,
  ...props
}: Pick<AlertProps, 'title' | 'children'> & { tone: keyof typeof TONES }) {
  const { color, Icon, role } = TONES[tone];
  return (
    <Alert
      {...props}
      p="sm"
      role={role}
      icon={<Icon color={color} />}
      bg={`color-mix(in srgb, ${color} 7%, var(--mantine-color-body))`}
      bd={`1px solid color-mix(in srgb, ${color} 30%, transparent)`}
      styles={{
        title: { color: 'var(--mantine-color-text)' },
        body: { minWidth: 0, overflowWrap: 'anywhere' },
      }}
    />
  );
}
