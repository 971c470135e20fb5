import { useForm } from '@mantine/form';
import type { ReactNode } from 'react';
import { DialogForm } from './dialog-button.tsx';
import { SlugField } from './fields.tsx';

interface Props<Result> {
  submit: string;
  action: (slug: string) => Promise<Result>;
  outcome?: (result: Result) => ReactNode;
}

/** For a dialog that creates something which needs only a name. */
export function SlugForm<Result>({ action, ...props }: Props<Result>) {
  const form = useForm({ initialValues: { slug: '' } });
  return (
    <DialogForm form={form} action={({ slug }) => action(slug.trim())} {...props}>
      <SlugField {...form.getInputProps('slug')} />
    </DialogForm>
  );
}
