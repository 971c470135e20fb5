import type { Project } from '@berth/contracts';
import { Select } from '@mantine/core';
import { useState } from 'react';
import { useNavigate } from 'react-router';
import { projectPaths } from '../display/paths.ts';
import { useAllProjects } from '../session/current-project.ts';
import { may } from '../session/rights.ts';
import { useSession } from '../session/session.tsx';

const MOST_SHOWN = 100;

const optionOf = ({ id, slug, tenant }: Project) => ({ value: id, label: `${tenant.slug} / ${slug}` });

export function ProjectPicker({ current }: { current: Project | undefined }) {
  const { me } = useSession();
  const navigate = useNavigate();
  // The operator may have thousands, so they are loaded only for someone who looks.
  const [isOpen, setOpen] = useState(false);
  const all = useAllProjects(isOpen);

  const others = (all.data ?? [])
    .filter(({ id, tenant }) => id !== current?.id && may(me, 'read', tenant.id, id))
    .map(optionOf);
  others.sort((a, b) => a.label.localeCompare(b.label));
  return (
    <Select
      aria-label="Project"
      placeholder="Choose a project"
      variant="filled"
      searchable
      allowDeselect={false}
      selectFirstOptionOnChange
      limit={MOST_SHOWN}
      comboboxProps={{ width: 280, position: 'bottom-start', shadow: 'md' }}
      nothingFoundMessage={all.isFetching ? 'Loading…' : (all.error?.message ?? 'Nothing matches')}
      data={current ? [optionOf(current), ...others] : others}
      value={current?.id ?? null}
      onFocus={(event) => event.currentTarget.select()}
      onDropdownOpen={() => setOpen(true)}
      onDropdownClose={() => setOpen(false)}
      onChange={(id) => id && void navigate(projectPaths(id).traces)}
    />
  );
}
