import { Anchor, Text } from '@mantine/core';
import { useAction } from '../forms/use-action.ts';
import { useVisitor } from './visitor.tsx';

/** Stays on the page, which then asks who is there. */
export function SignOutLink({ children }: { children: string }) {
  const { mutate, error } = useAction({ mutationFn: useVisitor().signOut });
  return (
    <>
      <Anchor component="button" type="button" inherit onClick={() => mutate()}>
        {children}
      </Anchor>
      {error && (
        <Text role="alert" span inherit display="block" c="var(--red)">
          {error.message}
        </Text>
      )}
    </>
  );
}

export const SignedInAs = ({ name }: { name: string }) => (
  <span>
    Signed in as <b>{name}</b>. <SignOutLink>Use another account</SignOutLink>
  </span>
);
