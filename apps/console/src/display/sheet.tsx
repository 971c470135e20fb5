import { Paper } from '@mantine/core';

/** A `Panel` without a heading, for a page that holds one thing. */
export const Sheet = Paper.withProps({ withBorder: true, style: { overflow: 'clip' } });
