import { Button } from '@mantine/core';
import { Link } from 'react-router';

/** Looks like the buttons beside it in a row. `title` says which row. */
export const RowLink = ({ to, title, children }: { to: string; title: string; children: string }) => (
  <Button
    component={Link}
    to={to}
    aria-label={title}
    size="compact-xs"
    variant="subtle"
    color="gray"
    c="var(--indigo)"
  >
    {children}
  </Button>
);
