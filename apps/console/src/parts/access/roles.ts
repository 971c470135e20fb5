import type { Role } from '@berth/contracts';

export const ROLES: Record<Role, { label: string; meaning: string }> = {
  owner: { label: 'Owner', meaning: 'Develops, and manages members and sign-in.' },
  developer: { label: 'Developer', meaning: 'Deploys servers, makes tokens and reads traces.' },
  viewer: { label: 'Viewer', meaning: 'Reads configuration and traces, and changes nothing.' },
  user: { label: 'User', meaning: 'Connects MCP clients to the servers, and sees no traces.' },
  guest: { label: 'Guest', meaning: 'Has only the roles that single projects give.' },
};
