import { Box } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { IconBraces, IconFileText, IconMessage, IconTool } from '@tabler/icons-react';
import { Link } from 'react-router';
import { Sheet } from '../../display/sheet.tsx';
import { Hint, Muted } from '../../display/text.tsx';
import { SearchInput } from '../../forms/search-field.tsx';
import { type Item, KIND_NAMES, KINDS } from '../../parts/calls/items.ts';
import classes from './inspector.module.css';

const ICONS = { tool: IconTool, resource: IconFileText, template: IconBraces, prompt: IconMessage };

interface Props {
  items: Item[];
  selected: Item | undefined;
  linkTo: (item: Item) => string;
}

export function ItemList({ items, selected, linkTo }: Props) {
  const [search, setSearch] = useInputState('');
  const found = items.filter(({ key, description = '' }) =>
    `${key} ${description}`.toLowerCase().includes(search.trim().toLowerCase()),
  );
  return (
    <Sheet>
      <Box p="xs" pb={2}>
        <SearchInput
          aria-label="Find a tool, resource or prompt"
          placeholder="Find"
          value={search}
          onChange={setSearch}
        />
      </Box>
      <nav className={classes.catalogue} aria-label="What the server offers">
        {KIND_NAMES.map((kind) => {
          const Icon = ICONS[kind];
          const own = found.filter((item) => item.kind === kind);
          return (
            own.length > 0 && (
              <div key={kind} role="group" aria-label={KINDS[kind].title}>
                <Hint fw={600} px={8} pt="sm" pb={4}>
                  {KINDS[kind].title} · {own.length}
                </Hint>
                {own.map((item) => (
                  <Link
                    key={item.key}
                    to={linkTo(item)}
                    className={classes.item}
                    aria-current={item === selected}
                    preventScrollReset
                  >
                    <Icon size={14} color="var(--dimmed)" style={{ flex: 'none' }} aria-hidden />
                    <bdi>{item.key}</bdi>
                  </Link>
                ))}
              </div>
            )
          );
        })}
        {found.length === 0 && (
          <Muted ta="center" py="lg">
            {items.length > 0 ? 'Nothing matches.' : 'It lists nothing.'}
          </Muted>
        )}
      </nav>
    </Sheet>
  );
}
