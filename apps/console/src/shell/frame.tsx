import {
  ActionIcon,
  Button,
  Group,
  Text,
  useComputedColorScheme,
  useMantineColorScheme,
} from '@mantine/core';
import { IconMoon, IconSun } from '@tabler/icons-react';
import { Link, NavLink, Outlet, ScrollRestoration, useMatch } from 'react-router';
import { useCurrentProject } from '../projects/current-project.ts';
import { ProjectPicker } from '../projects/project-picker.tsx';
import { AccountMenu } from '../session/account-menu.tsx';
import { isOperator, readsAnyTenant } from '../session/rights.ts';
import { useSession } from '../session/session.tsx';
import classes from './frame.module.css';
import logo from './logo.svg';
import { paths } from './paths.ts';
import { operatorSections, projectSections } from './sections.ts';

function ThemeSwitch() {
  const { setColorScheme } = useMantineColorScheme();
  const other = useComputedColorScheme() === 'dark' ? 'light' : 'dark';
  const Icon = other === 'dark' ? IconMoon : IconSun;
  return (
    <ActionIcon
      variant="subtle"
      color="gray"
      size="lg"
      aria-label={`Use the ${other} theme`}
      onClick={() => setColorScheme(other)}
    >
      <Icon size={19} stroke={1.7} />
    </ActionIcon>
  );
}

export function Frame() {
  const { me } = useSession();
  const project = useCurrentProject();
  const isOperating = useMatch(`${paths.operator}/*`) !== null;
  const sections = isOperating ? operatorSections(me) : project ? projectSections(me, project) : [];
  return (
    <>
      <header className={classes.header}>
        <div className={classes.bar}>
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
          {sections.length > 0 && (
            <nav className={classes.sections} aria-label="Sections">
              {sections.map(({ label, Icon, path }) => (
                <NavLink key={label} to={path} className={classes.section}>
                  <Icon size={16} aria-hidden />
                  {label}
                </NavLink>
              ))}
            </nav>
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
      <main className={classes.main}>
        <Outlet />
      </main>
      <ScrollRestoration />
    </>
  );
}
