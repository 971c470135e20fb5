import type { ServerDetail } from '@berth/contracts';
import { Code } from '@mantine/core';
import { FactRow } from '../../display/facts.tsx';
import { packageName } from '../../parts/servers/packages.ts';

const KINDS: Record<string, string> = {
  code: 'Code',
  package: 'Package',
  openapi: 'OpenAPI',
  remote: 'Remote',
  composed: 'Composed',
};
const RUNTIMES = { isolate: 'Isolate', process: 'Process' };
const STATES = { stateless: 'Stateless', shared: 'Shared', per_caller: 'Per caller' };

export const ServerFacts = ({
  server: { kind, runtime, state, package: source },
}: {
  server: ServerDetail;
}) => (
  <FactRow
    facts={{
      Kind: KINDS[kind] ?? kind,
      Runtime: runtime && RUNTIMES[runtime],
      State: state && STATES[state],
      Package: source && packageName(source),
      Digest: source && <Code fz={11}>{source.digest}</Code>,
    }}
  />
);
