import { ActionIcon, Button } from '@mantine/core';
import { Link } from 'react-router';

export const PlainButton = Button.withProps({ size: 'xs', variant: 'default' });
export const IconButton = ActionIcon.withProps({ variant: 'subtle', color: 'gray' });

/** Enough contrast on a hovered button's grey too. */
const ROW_TEXT_COLOR = 'color-mix(in srgb, var(--indigo) 88%, var(--mantine-color-bright))';

export const BUTTON_LOOKS = {
  primary: { size: 'xs' },
  default: { variant: 'default' },
  plain: { size: 'xs', variant: 'default' },
  row: { size: 'compact-xs', variant: 'subtle', color: 'gray', c: ROW_TEXT_COLOR },
  danger: { size: 'compact-xs', variant: 'subtle', color: 'red', c: 'var(--red)' },
};

interface Props {
  to: string;
  look?: keyof typeof BUTTON_LOOKS;
  /** Names a link in a row, whose label alone would not say which row. */
  title?: string;
  children: string;
}

export const ButtonLink = ({ look = 'plain', title, ...props }: Props) => (
  <Button component={Link} aria-label={title} {...BUTTON_LOOKS[look]} {...props} />
);
