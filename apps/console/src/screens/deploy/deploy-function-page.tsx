import type { DeployedFunction } from '@berth/contracts';
import { Button, Text } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { Link, useSearchParams } from 'react-router';
import { ButtonLink } from '../../display/buttons.tsx';
import { Page } from '../../display/page.tsx';
import { paths } from '../../display/paths.ts';
import { useProject } from '../../session/project-scope.tsx';
import { DeployedNotice } from './deployed-notice.tsx';
import { StarterPicker } from './starter-picker.tsx';
import { FUNCTION_STARTERS } from './starters.ts';
import { Workspace } from './workspace.tsx';

function Consequence({ typed }: { typed: string }) {
  const { api } = useProject();
  const [slug] = useDebouncedValue(typed, 200);
  const { data: existing } = api.useOptional(
    'GET /v1/projects/:pid/functions/:slug',
    { slug },
    { enabled: slug !== '' },
  );
  if (!existing) return 'A new function, which anyone can call.';
  return (
    <Text span inherit c="var(--amber)" fw={550}>
      Replaces the code, vars and limits of {slug}. A function has no versions to return to.
    </Text>
  );
}

export function DeployFunctionPage() {
  const { api, id } = useProject();
  const [params] = useSearchParams();
  const starter = FUNCTION_STARTERS.find((each) => each.id === params.get('starter')) ?? FUNCTION_STARTERS[0];
  const outcome = ({ slug, url, path_url, warnings }: DeployedFunction) => (
    <DeployedNotice title={`${slug} is live`} url={url} warnings={warnings}>
      <Button component={Link} to={paths.functions(id)} variant="default">
        All functions
      </Button>
      <Button component="a" href={path_url} target="_blank" rel="noreferrer noopener">
        Call it
      </Button>
    </DeployedNotice>
  );
  return (
    <Page
      title="Deploy a function"
      description="An HTTP handler in one file. It reads the project’s secrets, and can use its tables."
      actions={<ButtonLink to={paths.deploy(id)}>Deploy a server instead</ButtonLink>}
    >
      <StarterPicker starters={FUNCTION_STARTERS} current={starter} />
      <Workspace
        key={starter.id}
        start={starter}
        noteFor={(slug) => <Consequence typed={slug} />}
        deploy={(slug, files) =>
          api.send('POST /v1/projects/:pid/functions', {
            body: { slug, code: Object.values(files).join('') },
            timeout: false,
          })
        }
        outcome={outcome}
      />
    </Page>
  );
}
