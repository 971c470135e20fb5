import type { Connection, PresetName, SetConnection } from '@berth/contracts';

export const SERVICES: Record<'key' | 'mcp' | 'oauth' | PresetName, string> = {
  key: 'A key that each person pastes',
  mcp: 'OAuth: a remote MCP server',
  github: 'OAuth: GitHub',
  google: 'OAuth: Google',
  microsoft: 'OAuth: Microsoft',
  slack: 'OAuth: Slack',
  atlassian: 'OAuth: Atlassian',
  notion: 'OAuth: Notion',
  oauth: 'OAuth: another service',
};
type Service = keyof typeof SERVICES;

export function valuesOf(connection?: Connection) {
  const { name = '', hosts = [], header, parameter, help, oauth } = connection ?? {};
  const service: Service = oauth ? (oauth.mcp_url ? 'mcp' : (oauth.preset ?? 'oauth')) : 'key';
  return {
    name,
    service,
    hosts,
    header: header ?? '',
    parameter: parameter ?? '',
    help: help ?? '',
    mcp_url: oauth?.mcp_url ?? '',
    authorization_url: oauth?.authorization_url ?? '',
    token_url: oauth?.token_url ?? '',
    client_id: oauth?.client_id ?? '',
    client_secret: '',
    scopes: oauth?.scopes ?? [],
  };
}
export type ConnectionValues = ReturnType<typeof valuesOf>;

const given = (text: string) => text.trim() || undefined;

/** Settings that the form has no field for are kept, as long as the service is the same. */
export function bodyOf(values: ConnectionValues, connection?: Connection): SetConnection {
  const { service, hosts, scopes } = values;
  const shared = {
    header: given(values.header),
    parameter: given(values.parameter),
    help: given(values.help),
  };
  if (service === 'key') return { type: 'key', hosts, ...shared };
  const before = valuesOf(connection);
  const isSame = before.service === service && before.mcp_url === values.mcp_url;
  const isAsRegistered = !isSame && values.client_id === before.client_id;
  return {
    type: 'oauth',
    ...(isSame && connection?.oauth),
    ...shared,
    ...(service === 'mcp'
      ? { mcp_url: values.mcp_url.trim() }
      : service === 'oauth'
        ? { authorization_url: given(values.authorization_url), token_url: given(values.token_url) }
        : { preset: service }),
    hosts: hosts.length > 0 ? hosts : undefined,
    scopes,
    client_id: service === 'mcp' && isAsRegistered ? undefined : given(values.client_id),
    client_secret: given(values.client_secret),
  };
}
