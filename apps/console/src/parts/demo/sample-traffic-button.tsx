import { Button, type ButtonProps, Loader, Stack, Tooltip } from '@mantine/core';
import { IconBolt } from '@tabler/icons-react';
import { useState } from 'react';
import { ErrorText } from '../../display/text.tsx';
import { useAction } from '../../forms/use-action.ts';
import { useProject } from '../../session/project-scope.tsx';
import { useServers } from '../servers/use-server.ts';
import { sendSampleTraffic } from './sample-traffic.ts';

type Props = Pick<ButtonProps, 'size' | 'variant'>;

function SendButton({ size = 'xs', variant }: Props) {
  const { api } = useProject();
  const { data: servers } = useServers();
  const [share, setShare] = useState(0);
  const { mutate, isPending, error } = useAction({
    mutationFn: () => sendSampleTraffic(api, setShare),
    onMutate: () => setShare(0),
  });
  if (!servers?.some(({ slug }) => slug === 'weather')) return null;
  return (
    <Stack gap={4} align="center">
      <Tooltip
        label="Calls the weather server, and deploys and calls a small public function"
        fz="xs"
        events={{ hover: true, focus: true, touch: false }}
      >
        <Button
          size={size}
          variant={variant}
          aria-busy={isPending}
          leftSection={isPending ? <Loader size={14} color="currentColor" /> : <IconBolt size={14} />}
          onClick={() => mutate()}
        >
          {isPending ? `Sending… ${Math.round(share * 100)}%` : 'Send sample traffic'}
        </Button>
      </Tooltip>
      {error && <ErrorText maw="20rem">{error.message}</ErrorText>}
    </Stack>
  );
}

/** Renders nothing outside the tenant that `berth start --demo` makes. */
export function SampleTrafficButton(props: Props) {
  const { tenant, may } = useProject();
  return tenant.slug === 'demo' && may('manage') ? <SendButton {...props} /> : null;
}
