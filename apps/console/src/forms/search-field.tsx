import { TextInput } from '@mantine/core';
import { useDebouncedCallback, useWindowEvent } from '@mantine/hooks';
import { IconSearch } from '@tabler/icons-react';
import { useState } from 'react';

const TYPING_MS = 300;

export const SearchInput = TextInput.withProps({
  type: 'search',
  size: 'xs',
  leftSection: <IconSearch size={14} />,
});

interface Props {
  placeholder: string;
  value: string;
  onChange: (text: string | undefined) => void;
}

/** For text that a view keeps in its URL. */
export function SearchField({ placeholder, value, onChange }: Props) {
  // The URL trails the keys, so what is being typed wins until the field is left.
  const [draft, setDraft] = useState<string>();
  const send = useDebouncedCallback((text: string) => onChange(text.trim() || undefined), TYPING_MS);
  // Back and Forward change the URL without taking the focus.
  useWindowEvent('popstate', () => {
    send.cancel();
    setDraft(undefined);
  });
  return (
    <SearchInput
      aria-label="Search"
      placeholder={placeholder}
      flex="3 1 14rem"
      maxLength={200}
      value={draft ?? value}
      onChange={({ currentTarget }) => {
        setDraft(currentTarget.value);
        send(currentTarget.value);
      }}
      onBlur={() => {
        send.flush();
        setDraft(undefined);
      }}
    />
  );
}
