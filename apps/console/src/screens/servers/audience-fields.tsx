import type { Audience, ServerAccess } from '@berth/contracts';
import { MultiSelect } from '@mantine/core';
import type { KeyboardEvent, ReactNode } from 'react';

export const namesIn = (access: ServerAccess | undefined) => (id: string) =>
  access?.users.find((user) => user.id === id)?.name ?? id;

interface Props {
  access: ServerAccess;
  value: Audience;
  onChange: (value: Audience) => void;
  errors?: Record<string, ReactNode>;
  withoutTokens?: boolean;
}

export function AudienceFields({ access, value, onChange, errors = {}, withoutTokens }: Props) {
  /** Those who are named, and do not reach the project now, stay until someone takes them out. */
  function field(list: keyof Audience, known: (readonly [id: string, name: string])[]) {
    const named = value[list] ?? [];
    const labels = new Map([...named.map((id) => [id, id] as const), ...known]);
    return {
      searchable: true,
      limit: 50,
      nothingFoundMessage: 'Nobody has that name.',
      // Otherwise Enter after a misspelt name would submit the form without it.
      onKeyDown(event: KeyboardEvent<HTMLInputElement>) {
        if (event.key === 'Enter' && event.currentTarget.value) event.preventDefault();
      },
      data: Array.from(labels, ([id, label]) => ({ value: id, label })),
      value: named,
      error: errors[list],
      onChange: (chosen: string[]) => onChange({ ...value, [list]: chosen }),
    };
  }
  const users = (kind: string) =>
    access.users.filter((user) => user.kind === kind).map(({ id, name }) => [id, name] as const);
  return (
    <>
      <MultiSelect
        label="Groups"
        {...field(
          'groups',
          access.groups.map((name) => [name, name]),
        )}
        nothingFoundMessage="There is no such group. An owner makes them under Groups."
      />
      <MultiSelect label="People" {...field('people', users('person'))} />
      {!withoutTokens && <MultiSelect label="Tokens" {...field('tokens', users('token'))} />}
    </>
  );
}
