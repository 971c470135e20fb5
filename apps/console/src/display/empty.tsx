import { EmptyState, type EmptyStateProps } from '@mantine/core';
import type { ReactNode } from 'react';

interface Props extends Omit<EmptyStateProps, 'description'> {
  /** It stands for the whole page, so its title is the page's heading. */
  isPage?: boolean;
  action?: ReactNode;
}

/** Shown where content is missing. Its children say why. */
export const Empty = ({ title, isPage, action, children, ...props }: Props) => (
  <EmptyState py={64} px="md" variant="light" {...props}>
    <EmptyState.Title order={isPage ? 1 : undefined}>{title}</EmptyState.Title>
    <EmptyState.Description>{children}</EmptyState.Description>
    {action && <EmptyState.Actions>{action}</EmptyState.Actions>}
  </EmptyState>
);
