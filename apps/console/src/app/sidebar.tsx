import { Link, useLocation } from 'react-router';
import type { SectionGroup } from './sections.ts';
import classes from './sidebar.module.css';

export function Sidebar({ groups, onChoose }: { groups: SectionGroup[]; onChoose?: () => void }) {
  const { pathname } = useLocation();
  return (
    <nav aria-label="Sections" className={classes.nav}>
      {groups.map(({ title, sections }) => (
        <div key={title} role="group" aria-label={title}>
          <div className={classes.title} aria-hidden>
            {title}
          </div>
          {sections.map(({ label, Icon, path }) => (
            <Link
              key={label}
              to={path}
              className={classes.section}
              aria-current={`${pathname}/`.startsWith(`${path}/`) ? 'page' : undefined}
              onClick={onChoose}
            >
              <Icon size={16} stroke={1.8} aria-hidden />
              {label}
            </Link>
          ))}
        </div>
      ))}
    </nav>
  );
}
