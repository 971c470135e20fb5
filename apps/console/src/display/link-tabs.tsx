import { Link } from 'react-router';
import classes from './link-tabs.module.css';

interface Props {
  name: string;
  tabs: { label: string; to: string; isCurrent: boolean }[];
}

/** Tabs that each have a URL. They wrap, so that none is out of sight in a narrow window. */
export const LinkTabs = ({ name, tabs }: Props) => (
  <nav className={classes.tabs} aria-label={name}>
    {tabs.map(({ label, to, isCurrent }) => (
      <Link key={label} to={to} aria-current={isCurrent ? 'page' : undefined}>
        {label}
      </Link>
    ))}
  </nav>
);
