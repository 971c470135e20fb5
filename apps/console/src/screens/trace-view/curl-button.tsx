import type { Span, Trace } from '@berth/contracts';
import { ATTR } from '@berth/contracts/attributes';
import { Code, Group, Popover, Stack } from '@mantine/core';
import { useClipboard } from '@mantine/hooks';
import { IconCheck, IconTerminal } from '@tabler/icons-react';
import { objectsOf } from '../../api/json.ts';
import { PlainButton } from '../../display/buttons.tsx';
import { CodeBlock } from '../../display/code-block.tsx';
import { Hint } from '../../display/text.tsx';
import { useProject } from '../../session/project-scope.tsx';
import { type Curl, functionCurl, mcpCurl } from './curl.ts';

/** Undefined for SQL, and for a server that is gone. */
function useCurl({ kind, server: slug }: Trace, request: Span): Curl | undefined {
  const { api } = useProject();
  const { data: server } = api.useOptional(
    'GET /v1/projects/:pid/servers/:slug',
    { slug },
    { enabled: kind === 'mcp' },
  );
  if (kind === 'function') return functionCurl(request);
  if (kind !== 'mcp' || !server) return undefined;
  const tool = objectsOf(server.manifest.tools).find(({ name }) => name === request.attributes[ATTR.tool]);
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
        <PlainButton leftSection={<Icon size={14} />} onClick={() => copy(curl.command)}>
          Copy as curl
        </PlainButton>
      </Popover.Target>
      <Popover.Dropdown w="min(42rem, 100vw - 1rem)">
        <Stack gap="xs">
          <CodeBlock>{curl.command}</CodeBlock>
          <Group role="status" gap={0}>
            <Hint>
              {error ? 'The browser refused to copy it, so select it above.' : 'Copied.'} {curl.caveat}{' '}
              {curl.command.includes('Bearer $BERTH_TOKEN') && (
                <>
                  Set <Code>BERTH_TOKEN</Code> to a token that may call this server.
                </>
              )}
            </Hint>
          </Group>
        </Stack>
      </Popover.Dropdown>
    </Popover>
  );
}
