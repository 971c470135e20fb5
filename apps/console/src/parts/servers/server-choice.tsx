import { useUrlQuery } from '../../display/use-url-query.ts';
import { Choice } from '../../forms/choice.tsx';
import { useServers } from './use-server.ts';

/** Sets `server` in the URL. */
export function ServerChoice() {
  const url = useUrlQuery();
  const slugs = useServers().data?.map(({ slug }) => slug) ?? [];
  const choose = (server: string | undefined) => url.change({ server });
  return <Choice label="Server" value={url.text('server')} options={slugs} onChange={choose} />;
}
