import { Menu, Text } from '@mantine/core';
import { IconBook, IconHandStop, IconLogout, IconPlug, IconUser, IconUserCircle } from '@tabler/icons-react';
import { Link, useNavigate } from 'react-router';
import { PUBLIC_PATH } from '../api/public-path.ts';
import { IconButton } from '../display/buttons.tsx';
import { paths } from '../display/paths.ts';
import { ErrorText } from '../display/text.tsx';
import { useAction } from '../forms/use-action.ts';
import { useSession } from '../session/session.tsx';
import { useVisitor } from '../session/visitor.tsx';

export function AccountMenu() {
  const { me } = useSession();
  const { signOut } = useVisitor();
  const navigate = useNavigate();
  const { mutate, error } = useAction({ mutationFn: () => signOut().then(() => navigate('/')) });
  return (
    <Menu position="bottom-end" width={230} shadow="md">
      <Menu.Target>
        <IconButton size="lg" aria-label="Account">
          <IconUserCircle size={20} stroke={1.7} />
        </IconButton>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Label style={{ overflowWrap: 'anywhere' }}>
          <Text size="sm" fw={600} c="bright" truncate>
            {me.person?.name ?? me.name}
          </Text>
          {me.person?.email ?? me.scopes.join(', ')}
        </Menu.Label>
        <Menu.Divider />
        {me.person && (
          <>
            <Menu.Item component={Link} to={paths.account} leftSection={<IconUser size={16} />}>
              Your account
            </Menu.Item>
            <Menu.Item component={Link} to={paths.servers} leftSection={<IconPlug size={16} />}>
              Your servers
            </Menu.Item>
            <Menu.Item component={Link} to={paths.ownApprovals} leftSection={<IconHandStop size={16} />}>
              Your approvals
            </Menu.Item>
          </>
        )}
        <Menu.Item
          component="a"
          href={`${PUBLIC_PATH}/docs`}
          target="_blank"
          leftSection={<IconBook size={16} />}
        >
          API reference
        </Menu.Item>
        <Menu.Item closeMenuOnClick={false} onClick={() => mutate()} leftSection={<IconLogout size={16} />}>
          Sign out
        </Menu.Item>
        {error && <ErrorText p="xs">You are still signed in. {error.message}</ErrorText>}
      </Menu.Dropdown>
    </Menu>
  );
}
