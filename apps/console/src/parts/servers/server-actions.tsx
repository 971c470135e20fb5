import { ConfirmButton } from '../../forms/confirm-button.tsx';
import { useSession } from '../../session/session.tsx';

interface Props {
  projectId: string;
  slug: string;
  look?: 'row' | 'plain';
}

export function RestartButton({ projectId, slug, look = 'row' }: Props) {
  const { api } = useSession();
  return (
    <ConfirmButton
      label="Restart"
      title={`Restart the sandboxes of ${slug}`}
      look={look}
      action={() => api.send('POST /v1/projects/:pid/servers/:slug/restart', { pid: projectId, slug })}
    >
      Its next call starts a fresh process, on every worker. Whatever it keeps in memory is lost.
    </ConfirmButton>
  );
}

export function PauseButton({ projectId, slug, look = 'row', isPaused }: Props & { isPaused: boolean }) {
  const { api } = useSession();
  const verb = isPaused ? 'Resume' : 'Pause';
  return (
    <ConfirmButton
      label={verb}
      title={`${verb} ${slug}`}
      look={look}
      action={() =>
        api.send(`POST /v1/projects/:pid/servers/:slug/${isPaused ? 'resume' : 'pause'}`, {
          pid: projectId,
          slug,
        })
      }
    >
      {isPaused
        ? 'It answers calls again.'
        : 'New calls are refused until an operator resumes it. Calls and tasks that it has taken go on.'}
    </ConfirmButton>
  );
}
