import {
  Burger,
  Button,
  Drawer,
  Group,
  Text,
  useComputedColorScheme,
  useMantineColorScheme,
} from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconHandStop, IconMoon, IconSun } from '@tabler/icons-react';
import { Link, Outlet, ScrollRestoration, useMatch } from 'react-router';
import { IconButton } from '../display/buttons.tsx';
import { Tag } from '../display/cells.tsx';
import { useWaitingApprovals } from '../parts/approvals/use-waiting.ts';
import { useCurrentProject } from '../session/current-project.ts';
import { isOperator, readsAnyTenant } from '../session/rights.ts';
import { useSession } from '../session/session.tsx';
import { AccountMenu } from './account-menu.tsx';
import { ProjectPicker } from './project-picker.tsx';
import classes from './frame.module.css';
import logo from '../display/logo.svg';
import { paths } from '../display/paths.ts';
import { operatorSections, projectSections } from './sections.ts';
import { Sidebar } from './sidebar.tsx';

function ThemeSwitch() {
  const { setColorScheme } = useMantineColorScheme();
  const other = useComputedColorScheme() === 'dark' ? 'light' : 'dark';
  const Icon = other === 'dark' ? IconMoon : IconSun;
  return (
    <IconButton size="lg" aria-label={`Use the ${other} theme`} onClick={() => setColorScheme(other)}>
      <Icon size={19} stroke={1.7} />
    </IconButton>
  );
}

/** In the header, since a phone hides the sidebar and a `user` has none. */
const WaitingLink = ({ count }: { count: number }) => (
  <Link to={paths.ownApprovals} className={classes.waiting} aria-label={`${count} waiting for your approval`}>
    <Tag color="var(--amber)" h={26} px={9} leftSection={<IconHandStop size={14} aria-hidden />}>
      {count}
    </Tag>
  </Link>
);

export function Frame() {
  const { me } = useSession();
  const project = useCurrentProject();
  const { data: waiting = [] } = useWaitingApprovals();
  const isOperating = useMatch(`${paths.operator}/*`) !== null;
  const [isMenuOpen, menu] = useDisclosure();
  const offered = isOperating
    ? [{ title: 'Operate', sections: operatorSections(me) }]
    : project && projectSections(me, project, waiting);
  const groups = offered?.filter(({ sections }) => sections.length > 0) ?? [];
  return (
    <>
      <header className={classes.header}>
        <a href="#content" className={classes.skip}>
          Skip to the content
        </a>
        <div className={classes.bar}>
          {groups.length > 0 && (
            <Burger
              size="sm"
              hiddenFrom="md"
              aria-label="Menu"
              aria-expanded={isMenuOpen}
              onClick={menu.open}
            />
          )}
          <Link to="/" className={classes.brand} aria-label="Berth">
            <img src={logo} width={26} height={26} alt="" />
            <Text span fw={650} visibleFrom="xs">
              Berth
            </Text>
          </Link>
          {readsAnyTenant(me) && (
            <div className={classes.picker}>
              <ProjectPicker current={project} />
            </div>
          )}
          <Group gap={2} ml="auto" wrap="nowrap">
            {waiting.length > 0 && <WaitingLink count={waiting.length} />}
            {isOperator(me) && (
              <Button
                component={Link}
                to={paths.operator}
                variant={isOperating ? 'light' : 'subtle'}
                color="gray"
                size="xs"
                px="xs"
              >
                Operator
              </Button>
            )}
            <ThemeSwitch />
            <AccountMenu />
          </Group>
        </div>
      </header>
      <div className={classes.body}>
        {groups.length > 0 && (
          <div className={classes.side}>
            <Sidebar groups={groups} />
          </div>
        )}
        <main id="content" tabIndex={-1} className={classes.main}>
          <Outlet />
        </main>
      </div>
      <Drawer.Root opened={isMenuOpen} onClose={menu.close} size="16rem">
        <Drawer.Overlay />
        <Drawer.Content>
          <Drawer.Header role="presentation">
            <Drawer.Title fw={620}>Menu</Drawer.Title>
            <Drawer.CloseButton aria-label="Close" />
          </Drawer.Header>
          <Sidebar groups={groups} onChoose={menu.close} />
        </Drawer.Content>
      </Drawer.Root>
      <ScrollRestoration />
    </>
  );
}
