import type { CatalogueEntry, CatalogueTool } from '@berth/contracts';
import { Stack, Text } from '@mantine/core';
import { Loaded } from '../../display/query-states.tsx';
import { Hint, Muted } from '../../display/text.tsx';
import { useSession } from '../../session/session.tsx';

function Tools({ tools }: { tools: CatalogueTool[] }) {
  if (tools.length === 0) return <Muted>It offers you no tools now.</Muted>;
  return (
    <Stack
      component="ul"
      gap="xs"
      m={0}
      p={0}
      tabIndex={0}
      aria-label="Tools"
      style={{ listStyle: 'none', overflowWrap: 'anywhere' }}
    >
      {tools.map(({ name, description }, index) => (
        <li key={index}>
          <Text size="sm" ff="monospace" fw={550}>
            {name}
          </Text>
          <Hint>{description}</Hint>
        </li>
      ))}
    </Stack>
  );
}

function AskedTools({ server: { project_id: pid, slug } }: { server: CatalogueEntry }) {
  const query = useSession().api.useQuery('GET /v1/projects/:pid/servers/:slug/tools', { pid, slug });
  return (
    <Loaded what="its tools" query={query}>
      {({ tools }) => <Tools tools={tools} />}
    </Loaded>
  );
}

/** A server whose code decides is asked only when someone looks, since that wakes it. */
export const ToolList = ({ server }: { server: CatalogueEntry }) =>
  server.tools_vary ? <AskedTools server={server} /> : <Tools tools={server.tools} />;
