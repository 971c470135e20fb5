import type { OAuthSettings, PresetName } from '@berth/contracts';

/** What a service needs besides plain OAuth. `standardReply` handles the quirks of all services' replies. */
export interface Preset extends Pick<
  OAuthSettings,
  'authorization_url' | 'token_url' | 'client_auth' | 'parameters'
> {
  hosts: string[];
  /** Asked for besides the connection's own. Without them the service gives no refresh token. */
  scopes?: string[];
  needsScope?: boolean;
  scopeParameter?: { name: string; separator: string };
  repeatsScopeOnRefresh?: boolean;
  takesJson?: boolean;
}

export const PRESETS: Record<PresetName, Preset> = {
  github: {
    authorization_url: 'https://github.com/login/oauth/authorize',
    token_url: 'https://github.com/login/oauth/access_token',
    hosts: ['api.github.com'],
  },
  google: {
    authorization_url: 'https://accounts.google.com/o/oauth2/v2/auth',
    token_url: 'https://oauth2.googleapis.com/token',
    hosts: ['*.googleapis.com'],
    parameters: { access_type: 'offline', prompt: 'consent' },
    needsScope: true,
  },
  microsoft: {
    authorization_url: 'https://login.microsoftonline.com/common/oauth2/v2.0/authorize',
    token_url: 'https://login.microsoftonline.com/common/oauth2/v2.0/token',
    hosts: ['graph.microsoft.com'],
    scopes: ['offline_access'],
    needsScope: true,
    repeatsScopeOnRefresh: true,
  },
  slack: {
    authorization_url: 'https://slack.com/oauth/v2/authorize',
    token_url: 'https://slack.com/api/oauth.v2.access',
    hosts: ['slack.com'],
    needsScope: true,
    scopeParameter: { name: 'user_scope', separator: ',' },
  },
  atlassian: {
    authorization_url: 'https://auth.atlassian.com/authorize',
    token_url: 'https://auth.atlassian.com/oauth/token',
    hosts: ['api.atlassian.com'],
    parameters: { audience: 'api.atlassian.com', prompt: 'consent' },
    scopes: ['offline_access'],
    needsScope: true,
  },
  notion: {
    authorization_url: 'https://api.notion.com/v1/oauth/authorize',
    token_url: 'https://api.notion.com/v1/oauth/token',
    hosts: ['api.notion.com'],
    client_auth: 'basic',
    parameters: { owner: 'user' },
    takesJson: true,
  },
};
