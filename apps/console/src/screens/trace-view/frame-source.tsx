import { Stack } from '@mantine/core';
import { TextLink } from '../../display/links.tsx';
import { Loaded } from '../../display/query-states.tsx';
import { Hint, Muted } from '../../display/text.tsx';
import { IN_PLACE, useUrlQuery, withChanges } from '../../display/use-url-query.ts';
import { Dialog } from '../../forms/dialog-button.tsx';
import { SourceLines } from '../../parts/traces/source-lines.tsx';
import { useProject } from '../../session/project-scope.tsx';

const FRAME = /^(at (?:.* \()?)(([^()]+:\d+):\d+)(\)?)$/;
const PLACE = /^(.+):(\d+)$/;

/** A line of a stack. One in the tenant's own files links to its source. */
export function StackFrame({ frame, spanId }: { frame: string; spanId: string | undefined }) {
  const { params } = useUrlQuery();
  const [, before, shown, place, after] = FRAME.exec(frame) ?? [];
  if (!place || !spanId || place.startsWith('node_modules/')) return frame;
  return (
    <>
      {before}
      <TextLink
        to={`?${withChanges(params, { span: spanId, source: place })}`}
        underline="always"
        {...IN_PLACE}
      >
        {shown}
      </TextLink>
      {after}
    </>
  );
}

function Excerpt({ traceId: id, ...place }: { traceId: string; span: string; file: string; line: number }) {
  const query = useProject().api.useQuery('GET /v1/projects/:pid/traces/:id/source', { id, query: place });
  return (
    <Loaded what="the source" query={query}>
      {({ server, version, source }) => (
        <Stack gap="xs">
          <Hint>
            {server} v{version}, the version that ran
          </Hint>
          {source ? (
            <SourceLines source={source} thrownAt={place.line} />
          ) : (
            <Muted>This file of that version is not stored.</Muted>
          )}
        </Stack>
      )}
    </Loaded>
  );
}

/** Open while the URL names a line. */
export function SourceDialog({ traceId }: { traceId: string }) {
  const url = useUrlQuery();
  const [place, file, line] = PLACE.exec(url.text('source') ?? '') ?? [];
  const span = url.text('span');
  return (
    <Dialog
      title={place ?? 'Source'}
      size="xl"
      opened={Boolean(place && span)}
      onClose={() => url.change({ source: undefined }, IN_PLACE)}
    >
      {file && span && <Excerpt traceId={traceId} span={span} file={file} line={Number(line)} />}
    </Dialog>
  );
}
