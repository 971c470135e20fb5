import { Button } from '@mantine/core';
import { IconBug, IconMapOff } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useRouteError } from 'react-router';
import { CONSOLE_PATH } from '../api/public-path.ts';
import { ButtonLink } from './buttons.tsx';
import { Empty } from './empty.tsx';
import { Failed } from './query-states.tsx';

export const HOME_BUTTON = (
  <ButtonLink look="default" to="/">
    Go to the start
  </ButtonLink>
);

export const NotFound = (props: { title: string; children: ReactNode }) => (
  <Empty color="gray" icon={<IconMapOff />} action={HOME_BUTTON} {...props} />
);

export function Crashed() {
  const error = useRouteError();
  const again = (
    <Button component="a" href={`${CONSOLE_PATH}/`} variant="default">
      Start again
    </Button>
  );
  return (
    <Failed icon={<IconBug />} title="The console could not show this view" action={again}>
      {error instanceof Error && error.message}
    </Failed>
  );
}
