import { Link, useLocation } from 'react-router';
import type { Section, SectionGroup } from './sections.ts';
import classes from './sidebar.module.css';

/** Lists of entries share a path and differ in their query, so the most exact match is the current one. */
function currentOf(sections: Section[], pathname: string, search: string): Section | undefined {
  const params = new URLSearchParams(search);
  const matching = sections.filter(({ path }) => {
    const [base, query] = path.split('?');
    const hasQuery = [...new URLSearchParams(query)].every(([name, value]) => params.get(name) === value);
    return hasQuery && `${pathname}/`.startsWith(`${base}/`);
  });
  return matching.sort((a, b) => b.path.length - a.path.length)[0];
}

export function Sidebar({ groups, onChoose }: { groups: SectionGroup[]; onChoose?: () => void }) {
  const { pathname, search } = useLocation();
  const all = groups.flatMap(({ sections }) => sections);
  const current = currentOf(all, pathname, search);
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
              aria-current={path === current?.path ? 'page' : undefined}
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
