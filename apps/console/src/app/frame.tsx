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
import { IconMoon, IconSun } from '@tabler/icons-react';
import { Link, Outlet, ScrollRestoration, useMatch } from 'react-router';
import { IconButton } from '../display/buttons.tsx';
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

export function Frame() {
  const { me } = useSession();
  const project = useCurrentProject();
  const isOperating = useMatch(`${paths.operator}/*`) !== null;
  const [isMenuOpen, menu] = useDisclosure();
  const offered = isOperating
    ? [{ title: 'Operate', sections: operatorSections(me) }]
    : project && projectSections(me, project);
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
