import type { MemberState, ServerDetail } from '@berth/contracts';
import { Code, Divider, Group, SimpleGrid } from '@mantine/core';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { CodeList, Titled } from '../../display/cells.tsx';
import { Facts } from '../../display/facts.tsx';
import { formatDuration } from '../../display/format.ts';
import { Panel } from '../../display/panel.tsx';
import { Caution, Hint } from '../../display/text.tsx';
import { DeleteButton } from '../../forms/confirm-button.tsx';
import { secretLines } from '../../parts/servers/packages.ts';
import { PauseButton, RestartButton } from '../../parts/servers/server-actions.tsx';
import { useServer } from '../../parts/servers/use-server.ts';
import { useProject } from '../../session/project-scope.tsx';
import { isOperator } from '../../session/rights.ts';

const DEFAULT = 'The installation’s default';
const STATES = {
  stateless: 'Any process may take any call',
  shared: 'One process for all callers',
  per_caller: 'A process for each caller',
};
const HANDOFFS = { auto: 'for calls without a progress token', always: 'for every call' };

const listed = (names: string[], otherwise: string) =>
  names.length > 0 ? <CodeList items={names} /> : otherwise;

const memberLine = ({ slug, status }: MemberState) => (status === 'live' ? slug : `${slug} (${status})`);

/** It asks when its dialog opens, since the server may have been composed after the page was. */
function ComposedCaution({ slug }: { slug: string }) {
  const composed = useServer(slug).data?.member_of ?? [];
  return (
    composed.length > 0 && (
      <Caution>It is a member of {composed.join(', ')}, whose callers lose its tools.</Caution>
    )
  );
}

function Action({ title, note, children }: { title: string; note: string; children: ReactNode }) {
  return (
    <Group justify="space-between" wrap="nowrap" px="md" py="sm">
      <Titled title={title} note={note} />
      <div style={{ flex: 'none' }}>{children}</div>
    </Group>
  );
}

export function SettingsTab({ server }: { server: ServerDetail }) {
  const { slug, settings, var_names, paused, version, members } = server;
  const { api, id, paths, may, me } = useProject();
  const navigate = useNavigate();
  const { limits, rate_limit, handoff, outbound_hosts } = settings;
  const args = settings.package?.args ?? settings.args;
  async function remove() {
    await api.send('DELETE /v1/projects/:pid/servers/:slug', { slug });
    await navigate(paths.projectServers);
  }
  return (
    <>
      <Panel title={`Settings of version ${version}`}>
        <SimpleGrid cols={{ base: 1, sm: 3 }} p="md">
          <Facts
            facts={{
              Access: settings.auth === 'none' ? 'Public' : 'Needs a sign-in or a token',
              'Remote server': settings.remote && <Code>{settings.remote.url}</Code>,
              Members: members && listed(members.map(memberLine), 'None'),
              API: settings.openapi && (settings.openapi.base_url ?? 'Where its OpenAPI document says'),
              'Identity provider': settings.identity_provider?.issuer,
              'Outbound hosts': outbound_hosts ? listed(outbound_hosts, 'None') : 'Any public host',
              Vars: listed(var_names, 'None'),
              Secrets: (settings.env ?? settings.package) && listed(secretLines(settings.env), 'None'),
              Command: settings.command && <Code>{settings.command.join(' ')}</Code>,
              Arguments: args && args.length > 0 && <Code>{args.join(' ')}</Code>,
              'Configuration files':
                settings.config_files && listed(Object.keys(settings.config_files), 'None'),
            }}
          />
          <Facts
            facts={{
              'CPU time for a call': limits.cpu_ms ? formatDuration(limits.cpu_ms) : DEFAULT,
              'Wall time of a task': limits.task_wall_ms ? formatDuration(limits.task_wall_ms) : DEFAULT,
              'Calls a minute from one caller': rate_limit.per_caller_per_minute?.toLocaleString() ?? DEFAULT,
            }}
          />
          <Facts
            facts={{
              State: settings.state ? STATES[settings.state] : 'The default for its kind of server',
              'Also run as tasks': listed(settings.long_running, 'None'),
              'Handle for a long call':
                handoff === 'never'
                  ? 'Never'
                  : `After ${formatDuration(settings.handoff_after_ms)}, ${HANDOFFS[handoff]}`,
            }}
          />
        </SimpleGrid>
        <Divider color="var(--faint-line)" />
        <Hint px="md" py="sm">
          Settings belong to a version. To change one, deploy with another <Code>berth.json</Code>.
        </Hint>
      </Panel>
      {may('manage') && (
        <Panel title="Actions">
          <Action title="Restart its sandboxes" note="For a process that is stuck, or holds stale state.">
            <RestartButton projectId={id} slug={slug} look="plain" />
          </Action>
          {isOperator(me) && (
            <Action title={paused ? 'Resume it' : 'Pause it'} note="Only an operator can.">
              <PauseButton projectId={id} slug={slug} isPaused={paused} look="plain" />
            </Action>
          )}
          <Divider color="var(--faint-line)" />
          <Action title="Delete it" note="With all of its versions.">
            <DeleteButton name={slug} isTyped action={remove}>
              All of its versions, tasks, volumes and own tokens go for good, and its URL answers 404. Secrets
              and tables stay.
              <ComposedCaution slug={slug} />
            </DeleteButton>
          </Action>
        </Panel>
      )}
    </>
  );
}
