import { useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import { useParams, useSearchParams } from 'react-router';
import { BarePage } from '../../display/bare-page.tsx';
import { TextLink } from '../../display/links.tsx';
import { paths } from '../../display/paths.ts';
import { Loading } from '../../display/query-states.tsx';
import { ConnectForm } from '../../parts/connections/connect-form.tsx';
import { useSession } from '../../session/session.tsx';
import { SignedInAs } from '../../session/sign-out-link.tsx';

function Footer() {
  return (
    <>
      <TextLink to={paths.account}>See all your connections</TextLink>
      <SignedInAs name={useSession().me.name} />
    </>
  );
}

/** Where a call's link leads. */
export function ConnectPage() {
  const { id = '' } = useParams();
  const [params] = useSearchParams();
  const query = { for: params.get('for') ?? undefined };
  const { data: connection, error } = useSession().api.useQuery('GET /v1/me/connections/:id', { id, query });
  if (error)
    return <BarePage title="This link cannot be used" description={error.message} footer={<Footer />} />;
  if (!connection) return <Loading label="Loading the connection" />;
  const { name, tenant, project, status } = connection;
  if (status === 'connected')
    return (
      <BarePage
        title={`${name} is connected`}
        description="Carry on in your client. You can close this tab."
        footer={<Footer />}
      />
    );
  return (
    <BarePage
      title={`Connect ${name}`}
      description={`Servers of ${tenant}/${project} will use your own account there, for your calls only.`}
      footer={<Footer />}
    >
      <ConnectForm connection={connection} />
    </BarePage>
  );
}

/** Where a service sends the browser back. Its code is good once, so it is sent once. */
export function ConnectedPage() {
  const { api } = useSession();
  const url = location.href;
  const { data, error } = useQuery({
    queryKey: ['connecting', url],
    queryFn: () => api.send('POST /v1/me/connections/finish', { body: { url } }),
    staleTime: 'static',
    retry: false,
  });
  useEffect(() => data && location.replace(data.url), [data]);
  return error ? (
    <BarePage
      title="Not connected"
      description={`${error.message} Go back to try again.`}
      footer={<Footer />}
    />
  ) : (
    <Loading label="Connecting" />
  );
}
