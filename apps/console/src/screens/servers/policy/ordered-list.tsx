import { Code, Group } from '@mantine/core';
import { IconArrowDown, IconArrowUp, IconTrash } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { IconButton } from '../../../display/buttons.tsx';
import { countOf } from '../../../display/format.ts';
import { Panel } from '../../../display/panel.tsx';
import { ErrorText, Muted } from '../../../display/text.tsx';
import { DialogButton } from '../../../forms/dialog-button.tsx';
import { ignoreSecondClick } from '../../../forms/use-action.ts';
import type { Editor } from './editor.ts';
import classes from './policy.module.css';
import { Hint } from '../../../display/text.tsx';

const MOST_NAMED = 6;

export function ToolNames({ editor, tools }: { editor: Editor; tools: string[] | undefined }) {
  if (!tools) return 'any tool';
  const live = new Set(editor.tools.map(({ name }) => name));
  const gone = tools.filter((name) => !live.has(name));
  return (
    <>
      {tools.slice(0, MOST_NAMED).map((name) => (
        <Code key={name}>{name}</Code>
      ))}
      {tools.length > MOST_NAMED && `and ${countOf(tools.length - MOST_NAMED, 'other')}`}
      {gone.length > 0 && (
        <Hint span c="var(--amber)">
          (not in the live version: {gone.slice(0, MOST_NAMED).join(', ')})
        </Hint>
      )}
    </>
  );
}

interface Props<Item> {
  editor: Editor;
  title: string;
  noun: string;
  items: Item[];
  onChange: (items: Item[]) => void;
  summary: (item: Item, index: number) => ReactNode;
  /** Left out for someone who may only look. It is given no item for a new one. */
  form?: (item: Item | undefined, onApply: (item: Item) => void) => ReactNode;
  empty: string;
  footer?: ReactNode;
}

function Items<Item extends object>(props: Props<Item>) {
  const { editor, noun, items, onChange, summary, form, empty } = props;
  // An item keeps its row when it is moved or edited, so that the focus goes with it.
  const [keys] = useState(() => new WeakMap<Item, number>());
  const keyOf = (item: Item) => keys.get(item) ?? keys.set(item, Math.random()).get(item);
  function replace(item: Item, changed: Item) {
    keys.set(changed, keyOf(item) ?? 0);
    onChange(items.map((each) => (each === item ? changed : each)));
  }
  function move(item: Item, to?: number) {
    ignoreSecondClick();
    const others = items.filter((each) => each !== item);
    onChange(to === undefined ? others : others.toSpliced(to, 0, item));
  }
  if (items.length === 0) {
    return (
      <Muted ta="center" py="lg" px="md">
        {empty}
      </Muted>
    );
  }
  return (
    <ol className={classes.list}>
      {items.map((item, index) => {
        const [name, problems] = [`${noun} ${index + 1}`, editor.problemsOf(item)];
        return (
          <li key={keyOf(item)} aria-label={name} data-refused={problems.length > 0 || undefined}>
            <span className={classes.place} aria-hidden>
              {index + 1}
            </span>
            <div className={classes.summary}>
              {summary(item, index)}
              {problems.map(({ field, message }) => (
                <ErrorText key={field + message} style={{ whiteSpace: 'pre-wrap' }}>
                  {field && `${field}: `}
                  {message}
                </ErrorText>
              ))}
            </div>
            {form && (
              <Group gap={2} wrap="nowrap" className={classes.controls}>
                <DialogButton label="Edit" title={`Edit ${name}`} size="lg">
                  {form(item, (changed) => replace(item, changed))}
                </DialogButton>
                <IconButton
                  aria-label={`Move ${name} up`}
                  bg="none"
                  disabled={index === 0}
                  onClick={() => move(item, index - 1)}
                >
                  <IconArrowUp size={15} />
                </IconButton>
                <IconButton
                  aria-label={`Move ${name} down`}
                  bg="none"
                  disabled={index === items.length - 1}
                  onClick={() => move(item, index + 1)}
                >
                  <IconArrowDown size={15} />
                </IconButton>
                <IconButton aria-label={`Remove ${name}`} onClick={() => move(item)}>
                  <IconTrash size={15} />
                </IconButton>
              </Group>
            )}
          </li>
        );
      })}
    </ol>
  );
}

/** A panel of rules or filters, whose order matters. */
export function OrderedList<Item extends object>(props: Props<Item>) {
  const { title, noun, items, onChange, form, footer } = props;
  const add = form && (
    <DialogButton label={`New ${noun}`} title={`New ${noun}`} look="plain" size="lg">
      {form(undefined, (item) => onChange([...items, item]))}
    </DialogButton>
  );
  return (
    <Panel title={title} aside={add}>
      <Items {...props} />
      {footer}
    </Panel>
  );
}
