import { Link } from 'react-router';
import classes from './link-tabs.module.css';

interface Props {
  name: string;
  tabs: { label: string; to: string; isCurrent: boolean }[];
  /** They change only a part of the page, so they neither scroll it nor add to the history. */
  isInPlace?: boolean;
}

/** Tabs that each have a URL. They wrap, so that none is out of sight in a narrow window. */
export const LinkTabs = ({ name, tabs, isInPlace }: Props) => (
  <nav className={classes.tabs} aria-label={name}>
    {tabs.map(({ label, to, isCurrent }) => (
      <Link
        key={label}
        to={to}
        replace={isInPlace}
        preventScrollReset={isInPlace}
        aria-current={isCurrent ? 'page' : undefined}
      >
        {label}
      </Link>
    ))}
  </nav>
);
