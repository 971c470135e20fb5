import type { VersionDetail } from '@berth/contracts';
import { useMemo } from 'react';
import { pretty } from '../../api/json.ts';
import { Tag } from '../../display/cells.tsx';
import { Panel } from '../../display/panel.tsx';
import { Loaded, type Query } from '../../display/query-states.tsx';
import { Muted } from '../../display/text.tsx';
import { itemsOf } from '../../parts/calls/items.ts';
import { useSource, useVersion } from '../../parts/servers/use-server.ts';
import { type Change, changesBetween } from './changes.ts';
import classes from './servers.module.css';

type Texts = Record<string, string>;

const COLORS = { added: 'var(--green)', removed: 'var(--red)', changed: 'var(--amber)' };

function ChangeView({ name, kind, hunks, showsRemoved }: Change & { showsRemoved?: boolean }) {
  return (
    <details className={classes.change} open={showsRemoved || kind !== 'removed'}>
      <summary>
        {name}
        <Tag color={COLORS[kind]}>{kind}</Tag>
      </summary>
      {hunks ? (
        <table className={classes.diff} aria-label={`Changes to ${name}`}>
          {hunks.map((lines, hunk) => (
            <tbody key={hunk}>
              {lines.map(({ sign, text, before, after }, index) => (
                <tr key={index} data-sign={sign}>
                  <td>{before}</td>
                  <td>{after}</td>
                  <td>{sign}</td>
                  <td>{text}</td>
                </tr>
              ))}
            </tbody>
          ))}
        </table>
      ) : (
        <Muted p="md">Too many lines differ to show them.</Muted>
      )}
    </details>
  );
}

interface ChangesProps {
  before: Texts;
  after: Texts;
  showsRemoved?: boolean;
}

export function Changes({ before, after, showsRemoved }: ChangesProps) {
  const changes = useMemo(() => changesBetween(before, after), [before, after]);
  if (changes.length > 0)
    return changes.map((change) => <ChangeView key={change.name} {...change} showsRemoved={showsRemoved} />);
  return (
    <Muted px="md" py="sm">
      No changes.
    </Muted>
  );
}

interface ComparedProps<T> {
  title: string;
  pair: readonly [Query<T>, Query<T>];
  textsOf: (data: T) => Texts;
}

function Compared<T>({ title, pair: [from, to], textsOf }: ComparedProps<T>) {
  const what = title.toLowerCase();
  return (
    <Panel title={title}>
      <Loaded what={what} query={from}>
        {(before) => (
          <Loaded what={what} query={to}>
            {(after) => <Changes before={textsOf(before)} after={textsOf(after)} />}
          </Loaded>
        )}
      </Loaded>
    </Panel>
  );
}

const definitionsOf = ({ manifest }: VersionDetail) =>
  Object.fromEntries(
    itemsOf(manifest).map(({ kind, key, definition }) => [`${kind} ${key}`, `${pretty(definition)}\n`]),
  );

const settingsOf = ({ settings, var_names }: VersionDetail) => ({
  settings: pretty({ ...settings, var_names }),
});

interface Props {
  slug: string;
  from: number;
  to: number;
}

function SourceDiff({ slug, from, to }: Props) {
  const pair = [useSource(slug, from), useSource(slug, to)] as const;
  return <Compared title="Source" pair={pair} textsOf={({ files }) => files} />;
}

export default function VersionDiff({ showsSource, ...props }: Props & { showsSource: boolean }) {
  const from = useVersion(props.slug, props.from);
  const to = useVersion(props.slug, props.to);
  return (
    <>
      {showsSource && <SourceDiff {...props} />}
      <Compared title="Tools, resources and prompts" pair={[from, to]} textsOf={definitionsOf} />
      <Compared title="Settings" pair={[from, to]} textsOf={settingsOf} />
    </>
  );
}
