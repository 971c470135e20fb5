import { Button, EmptyState } from '@mantine/core';
import { IconBug, IconMapOff } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link, useRouteError } from 'react-router';

export function NotFound({ title, children }: { title: string; children: ReactNode }) {
  return (
    <EmptyState
      py={80}
      variant="light"
      color="gray"
      icon={<IconMapOff />}
      title={title}
      description={children}
    >
      <EmptyState.Actions>
        <Button component={Link} to="/" variant="default">
          Go to the start
        </Button>
      </EmptyState.Actions>
    </EmptyState>
  );
}

export function Crashed() {
  const error = useRouteError();
  return (
    <EmptyState
      role="alert"
      py={80}
      variant="light"
      color="red"
      icon={<IconBug />}
      title="The console could not show this view"
      description={error instanceof Error ? error.message : undefined}
    >
      <EmptyState.Actions>
        <Button component="a" href={import.meta.env.BASE_URL} variant="default">
          Start again
        </Button>
      </EmptyState.Actions>
    </EmptyState>
  );
}
