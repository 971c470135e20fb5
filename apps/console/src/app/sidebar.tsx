import { Link, useLocation } from 'react-router';
import { Tag } from '../display/cells.tsx';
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
          {sections.map(({ label, Icon, path, waiting = 0 }) => (
            <Link
              key={label}
              to={path}
              className={classes.section}
              aria-current={`${pathname}/`.startsWith(`${path}/`) ? 'page' : undefined}
              onClick={onChoose}
            >
              <Icon size={16} stroke={1.8} aria-hidden />
              {label}
              {waiting > 0 && (
                <Tag color="var(--amber)" ml="auto" px={7}>
                  {waiting}
                </Tag>
              )}
            </Link>
          ))}
        </div>
      ))}
    </nav>
  );
}
