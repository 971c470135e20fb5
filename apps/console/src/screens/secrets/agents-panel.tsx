import { Switch } from '@mantine/core';
import { ignoreLostReply } from '../../api/errors.ts';
import { PaddedPanel } from '../../display/panel.tsx';
import { ProblemAlert } from '../../forms/problem-alert.tsx';
import { useAction } from '../../forms/use-action.ts';
import { useProject } from '../../session/project-scope.tsx';

export function AgentsPanel() {
  const { api, agents_sealed_only, may } = useProject();
  const { mutate, isPending, variables, error } = useAction({
    mutationFn: (isOn: boolean) =>
      api.send('PATCH /v1/projects/:pid', { body: { agents_sealed_only: isOn } }).catch(ignoreLostReply),
  });
  return (
    <PaddedPanel title="Agents">
      <Switch
        label="Give code that an agent deployed only sealed secrets"
        description="Otherwise an agent can read an unsealed secret, by deploying code that sends it somewhere. An agent here is any deployer that cannot set secrets, such as a token in CI."
        checked={isPending ? variables : agents_sealed_only}
        disabled={!may('secrets:write')}
        onChange={({ currentTarget }) => mutate(currentTarget.checked)}
      />
      <ProblemAlert problem={error?.message} />
    </PaddedPanel>
  );
}
