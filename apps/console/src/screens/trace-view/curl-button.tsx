import type { Span, Trace } from '@berth/contracts';
import { ATTR } from '@berth/contracts/attributes';
import { Button, Code, Group, Popover, Stack, Text } from '@mantine/core';
import { useClipboard } from '@mantine/hooks';
import { IconCheck, IconTerminal } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { nullOn } from '../../api/client.ts';
import { CodeBlock } from '../../display/code-block.tsx';
import { isObject } from '../../parts/traces/payload.ts';
import { useProject } from '../../session/project-scope.tsx';
import { useSession } from '../../session/session.tsx';
import { type Curl, functionCurl, mcpCurl } from './curl.ts';

/** Undefined for SQL, and for a server that is gone. */
function useCurl({ kind, server: slug }: Trace, request: Span): Curl | undefined {
  const { api } = useSession();
  const { id } = useProject();
  const { data: server } = useQuery({
    queryKey: ['projects', id, 'server-if-any', slug],
    queryFn: () => api.send('GET /v1/projects/:pid/servers/:slug', { pid: id, slug }).catch(nullOn(404)),
    enabled: kind === 'mcp',
  });
  if (kind === 'function') return functionCurl(request);
  if (kind !== 'mcp' || !server) return undefined;
  const tools: unknown[] = Array.isArray(server.manifest.tools) ? server.manifest.tools : [];
  const tool = tools.filter(isObject).find(({ name }) => name === request.attributes[ATTR.tool]);
  return mcpCurl(request, {
    url: server.url,
    needsToken: server.auth !== 'none',
    inputSchema: tool?.inputSchema,
  });
}

/** It also shows the command: it holds a stranger's text, and over plain HTTP the browser allows no copying by script. */
export function CurlButton({ trace, request }: { trace: Trace; request: Span }) {
  const curl = useCurl(trace, request);
  const { copy, copied, error } = useClipboard({ timeout: 4000 });
  if (!curl) return null;
  const Icon = copied ? IconCheck : IconTerminal;
  return (
    <Popover position="bottom-end" shadow="md" trapFocus returnFocus>
      <Popover.Target>
        <Button
          variant="default"
          size="xs"
          leftSection={<Icon size={14} />}
          onClick={() => copy(curl.command)}
        >
          Copy as curl
        </Button>
      </Popover.Target>
      <Popover.Dropdown w="min(42rem, 100vw - 1rem)">
        <Stack gap="xs">
          <CodeBlock>{curl.command}</CodeBlock>
          <Group role="status" gap={0}>
            <Text size="xs" c="dimmed">
              {error ? 'The browser refused to copy it, so select it above.' : 'Copied.'} {curl.caveat}{' '}
              {curl.command.includes('Bearer $BERTH_TOKEN') && (
                <>
                  Set <Code>BERTH_TOKEN</Code> to a token that may call this server.
                </>
              )}
            </Text>
          </Group>
        </Stack>
      </Popover.Dropdown>
    </Popover>
  );
}
