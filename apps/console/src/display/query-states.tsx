import { Affix, Button, Center, Loader, Notification } from '@mantine/core';
import { IconPlugConnectedX } from '@tabler/icons-react';
import type { ComponentProps, ReactNode } from 'react';
import { Empty } from './empty.tsx';

export function Loading({ label }: { label: string }) {
  return (
    <Center py={96} role="status" aria-label={label}>
      <Loader size="sm" color="gray" />
    </Center>
  );
}

/** Shown in place of content that failed. */
export const Failed = (props: ComponentProps<typeof Empty>) => <Empty role="alert" color="red" {...props} />;

export function LoadFailed({ what, error, retry }: { what: string; error: Error; retry: () => unknown }) {
  const again = (
    <Button variant="default" onClick={() => retry()}>
      Try again
    </Button>
  );
  return (
    <Failed icon={<IconPlugConnectedX />} title={`Could not load ${what}`} action={again}>
      {error.message}
    </Failed>
  );
}

export interface Query<T> {
  data: T | undefined;
  error: Error | null;
  refetch: () => unknown;
}

export interface LoadedProps<T> {
  what: string;
  query: Query<T>;
  children: (data: T) => ReactNode;
}

export function Loaded<T>({ what, query: { data, error, refetch }, children }: LoadedProps<T>) {
  if (data !== undefined) return children(data);
  return error ? (
    <LoadFailed what={what} error={error} retry={refetch} />
  ) : (
    <Loading label={`Loading ${what}`} />
  );
}

/** For a view that still has its last data to show. It floats, so that nothing moves under the pointer. */
export function RefreshFailed({ error }: { error: Error }) {
  return (
    <Affix position={{ bottom: 16, right: 16 }} maw="min(26rem, 100vw - 2rem)">
      <Notification color="yellow" withBorder withCloseButton={false} title="This view may be out of date">
        {error.message}
      </Notification>
    </Affix>
  );
}
