import { Text } from '@mantine/core';

/** A small remark beside something else. */
export const Hint = Text.withProps({ size: 'xs', c: 'dimmed' });

/** An explanation, or what stands in place of missing content. */
export const Muted = Text.withProps({ size: 'sm', c: 'dimmed' });

/** For where a `ProblemAlert` would not fit. */
export const ErrorText = Text.withProps({ role: 'alert', size: 'xs', c: 'var(--red)' });

/** A consequence that is easy to miss, on a line of its own within other text. */
export const Caution = Text.withProps({
  span: true,
  inherit: true,
  display: 'block',
  mt: 'xs',
  c: 'var(--amber)',
  fw: 550,
});
