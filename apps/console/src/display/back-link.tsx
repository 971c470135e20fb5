import { Anchor, Group } from '@mantine/core';
import { IconArrowLeft } from '@tabler/icons-react';
import { Link } from 'react-router';

export const BackLink = ({ to, children }: { to: string; children: string }) => (
  <Anchor component={Link} to={to} c="dimmed" fz={13} w="fit-content">
    <Group component="span" gap={4}>
      <IconArrowLeft size={14} aria-hidden /> {children}
    </Group>
  </Anchor>
);
