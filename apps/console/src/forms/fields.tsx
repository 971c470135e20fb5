import type { SHORTEST_PASSWORD } from '@berth/contracts';
import {
  Radio,
  type RadioGroupProps,
  Stack,
  TagsInput,
  type TagsInputProps,
  Textarea,
  TextInput,
  type TextInputProps,
} from '@mantine/core';

const SHORTEST: typeof SHORTEST_PASSWORD = 10;

/** Not `type="email"`, which refuses addresses that the API takes. */
export const EmailField = (props: TextInputProps) => (
  <TextInput
    label="Email"
    inputMode="email"
    autoComplete="username"
    autoCapitalize="none"
    spellCheck={false}
    required
    {...props}
  />
);

export const PasswordField = (props: TextInputProps) => (
  <TextInput label="Password" type="password" autoComplete="current-password" required {...props} />
);

export const NewPasswordField = (props: TextInputProps) => (
  <PasswordField autoComplete="new-password" description={`At least ${SHORTEST} characters`} {...props} />
);

export const SlugField = (props: TextInputProps) => (
  <NameField
    label="Slug"
    description="Lower-case letters, digits and hyphens. It is part of every server’s URL."
    autoCapitalize="none"
    {...props}
  />
);

/** A list of things that hold no space, such as scopes. */
export const WordsField = (props: TagsInputProps) => <TagsInput splitChars={[',', ' ']} {...props} />;

type Choices = Record<string, { label: string; meaning: string }>;

/** One of a few choices, each with its meaning. */
export const RadioField = ({
  choices,
  ...props
}: Omit<RadioGroupProps, 'children'> & { choices: Choices }) => (
  <Radio.Group {...props}>
    <Stack gap="xs" mt="xs">
      {Object.entries(choices).map(([value, { label, meaning }]) => (
        <Radio key={value} value={value} label={label} description={meaning} />
      ))}
    </Stack>
  </Radio.Group>
);

/** What a dialog asks for first. */
export const NameField = (props: TextInputProps) => (
  <TextInput label="Name" autoComplete="off" data-autofocus required {...props} />
);

/** The props of a field for names, code or keys, which the browser must not complete or correct. */
export const VERBATIM = { autoComplete: 'off', autoCapitalize: 'none', spellCheck: false };

export const LinesField = Textarea.withProps({ ...VERBATIM, rows: 3, resize: 'vertical' });

/** For the contents of a file. */
export const FileTextField = Textarea.withProps({
  ...VERBATIM,
  styles: { input: { fontFamily: 'var(--mantine-font-family-monospace)', fontSize: '0.75rem' } },
});
