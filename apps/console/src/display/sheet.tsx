import { Paper } from '@mantine/core';
import type { ReactNode } from 'react';

/** A `Panel` without a heading, for a page that holds one thing. */
export const Sheet = ({ children }: { children: ReactNode }) => (
  <Paper withBorder style={{ overflow: 'clip' }}>
    {children}
  </Paper>
);
