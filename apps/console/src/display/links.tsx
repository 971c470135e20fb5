import { Anchor, type AnchorProps, Group } from '@mantine/core';
import { IconArrowLeft } from '@tabler/icons-react';
import { Link, type LinkProps } from 'react-router';

type Props = AnchorProps & Pick<LinkProps, 'to' | 'target' | 'replace' | 'preventScrollReset' | 'children'>;

export const TextLink = (props: Props) => <Anchor component={Link} inherit {...props} />;

/** Inside a sentence, colour alone would not show that it is a link. */
export const ProseLink = (props: Props) => <TextLink underline="always" {...props} />;

export const BackLink = ({ to, children }: { to: string; children: string }) => (
  <Anchor component={Link} to={to} c="dimmed" fz={13} w="fit-content">
    <Group component="span" gap={4}>
      <IconArrowLeft size={14} aria-hidden /> {children}
    </Group>
  </Anchor>
);
