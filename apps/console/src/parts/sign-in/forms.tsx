import type { NewAccount } from '@berth/contracts';
import { Code, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { publicApi } from '../../api/client.ts';
import { Hint } from '../../display/text.tsx';
import { EmailField, NewPasswordField, PasswordField, SlugField } from '../../forms/fields.tsx';
import { Form } from '../../forms/form.tsx';
import { ProblemAlert } from '../../forms/problem-alert.tsx';
import { useVisitor } from '../../session/visitor.tsx';
import { tenantSlug } from './destinations.ts';

export function PasswordForm({ onDone }: { onDone: () => unknown }) {
  const form = useForm({ initialValues: { email: '', password: '' } });
  return (
    <Form
      form={form}
      action={(body) => publicApi.send('POST /v1/sign-in', { body })}
      onDone={onDone}
      submit="Sign in"
    >
      <EmailField autoFocus {...form.getInputProps('email')} />
      <PasswordField {...form.getInputProps('password')} />
    </Form>
  );
}

interface NewAccountProps {
  /** The only address that will do, if there is one. */
  email?: string | null;
  submit: string;
  action: (account: NewAccount) => Promise<void>;
  onDone: () => unknown;
}

export function NewAccountForm({ email, ...props }: NewAccountProps) {
  const form = useForm({ initialValues: { name: '', email: email ?? '', password: '' } });
  return (
    <Form form={form} {...props}>
      <TextInput label="Name" autoComplete="name" autoFocus required {...form.getInputProps('name')} />
      <EmailField readOnly={Boolean(email)} {...form.getInputProps('email')} />
      <NewPasswordField {...form.getInputProps('password')} />
    </Form>
  );
}

export function TokenForm({ onDone }: { onDone?: () => unknown }) {
  const { tryToken, tokenProblem } = useVisitor();
  const form = useForm({ initialValues: { token: '' } });
  return (
    <Form
      form={form}
      action={({ token }) => tryToken(token.trim())}
      onDone={(isGood) => isGood && onDone?.()}
      submit="Sign in"
    >
      <PasswordField
        label="Token"
        placeholder="berth_…"
        autoComplete="off"
        autoFocus
        {...form.getInputProps('token')}
      />
      <Hint>
        Use a token with the <Code>read</Code> or <Code>manage</Code> scope, or the operator’s. It is kept in
        this browser until you sign out.
      </Hint>
      <ProblemAlert problem={tokenProblem} />
    </Form>
  );
}

export function TenantForm({ onFound }: { onFound: (slug: string) => void }) {
  const form = useForm({ initialValues: { tenant: '' } });
  async function find(values: { tenant: string }) {
    const tenant = tenantSlug(values.tenant);
    if (tenant && (await publicApi.send('GET /v1/sign-in/options', { query: { tenant } })).provider)
      return tenant;
    throw new Error(
      'No provider was found under that name. Ask one of the tenant’s owners for its sign-in link.',
    );
  }
  return (
    <Form form={form} action={find} onDone={onFound} submit="Continue">
      <SlugField
        label="Tenant"
        description="Its name in your servers’ URLs: /mcp/<tenant>/…"
        autoFocus
        {...form.getInputProps('tenant')}
      />
    </Form>
  );
}
