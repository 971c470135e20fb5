import type { DeployedFunction, FunctionSource } from '@berth/contracts';
import { Button, Text } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useLocation, useSearchParams } from 'react-router';
import { pretty } from '../../api/json.ts';
import { ButtonLink } from '../../display/buttons.tsx';
import { Page } from '../../display/page.tsx';
import { Loaded } from '../../display/query-states.tsx';
import { useProject } from '../../session/project-scope.tsx';
import { DeployedNotice } from './deployed-notice.tsx';
import { StarterPicker } from './starter-picker.tsx';
import { type Files, FUNCTION_STARTERS } from './starters.ts';
import { CONFIG, FUNCTION_FILE, functionUploadOf, removedSettings } from './upload.ts';
import { type Live, useFunctionDeploy } from './use-deploy.ts';
import { useLoadOnce } from './use-load-once.ts';
import { Workspace } from './workspace.tsx';

function DeployNote({ typed }: { typed: string }) {
  const { api } = useProject();
  const [slug] = useDebouncedValue(typed, 200);
  const { data: existing } = api.useOptional(
    'GET /v1/projects/:pid/functions/:slug',
    { slug },
    { enabled: slug !== '' },
  );
  if (existing === undefined) return null;
  if (!existing) return 'A new function, which anyone can call.';
  return (
    <Text span inherit c="var(--amber)" fw={550}>
      Replaces the code, vars and limits of {slug}. A function has no versions to return to.
    </Text>
  );
}

interface Props {
  start: { slug: string; files: Files };
  /** The live function, if that is what is edited. */
  opened?: Live & FunctionSource;
}

function FunctionWorkspace({ start, opened }: Props) {
  const { paths } = useProject();
  const deploy = useFunctionDeploy(opened);
  function send(slug: string, files: Files) {
    const upload = functionUploadOf(slug, files);
    return deploy({ ...upload, ...(slug === opened?.slug && removedSettings({ ...opened }, upload)) });
  }
  const outcome = ({ slug, url, path_url, warnings }: DeployedFunction) => (
    <DeployedNotice title={`${slug} is live`} url={url} warnings={warnings}>
      <ButtonLink look="default" to={paths.functions}>
        All functions
      </ButtonLink>
      <Button component="a" href={path_url} target="_blank" rel="noreferrer noopener">
        Call it
      </Button>
    </DeployedNotice>
  );
  return (
    <Workspace
      start={start}
      noteFor={(slug) => <DeployNote typed={slug} />}
      deploy={send}
      outcome={outcome}
    />
  );
}

const filesOf = ({ code, vars, limits, rate_limit, outbound_hosts }: FunctionSource): Files => ({
  [FUNCTION_FILE]: code,
  [CONFIG]: pretty({ vars, limits, rate_limit, outbound_hosts }),
});

function LiveFunction({ slug }: { slug: string }) {
  const { api } = useProject();
  const query = useLoadOnce(async () => {
    // In this order, a deploy between the two is asked about and not undone.
    const { revision } = await api.send('GET /v1/projects/:pid/functions/:slug', { slug });
    return { slug, revision, ...(await api.send('GET /v1/projects/:pid/functions/:slug/source', { slug })) };
  });
  return (
    <Loaded what="the function" query={query}>
      {(live) => <FunctionWorkspace start={{ slug, files: filesOf(live) }} opened={live} />}
    </Loaded>
  );
}

export default function DeployFunctionPage() {
  const { paths } = useProject();
  const { key } = useLocation();
  const [params] = useSearchParams();
  const from = params.get('from');
  const starter = FUNCTION_STARTERS.find((each) => each.id === params.get('starter')) ?? FUNCTION_STARTERS[0];
  const files = filesOf({ code: starter.files[FUNCTION_FILE] ?? '', vars: {}, limits: {}, rate_limit: {} });
  return (
    <Page
      title="Deploy a function"
      description={`An HTTP handler in one file, with its vars and limits in ${CONFIG}. It reads the project’s secrets, and can use its tables.`}
      actions={<ButtonLink to={paths.deploy}>Deploy a server instead</ButtonLink>}
    >
      {from ? (
        <LiveFunction key={key} slug={from} />
      ) : (
        <>
          <StarterPicker starters={FUNCTION_STARTERS} current={starter} />
          <FunctionWorkspace key={key} start={{ slug: starter.slug, files }} />
        </>
      )}
    </Page>
  );
}
