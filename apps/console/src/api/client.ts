import { accountRequests } from './account-requests.ts';
import { createHttp, type Credentials } from './http.ts';
import { projectRequests } from './project-requests.ts';
import { serverRequests } from './server-requests.ts';
import { tenantRequests } from './tenant-requests.ts';
import { watchRequests } from './watch-requests.ts';

/** The management API, as one caller sees it. Only types come from the contracts, so zod stays out of the bundle. */
export function createApi(credentials: Credentials = {}) {
  const http = createHttp(credentials);
  return {
    ...accountRequests(http),
    ...projectRequests(http),
    ...serverRequests(http),
    ...tenantRequests(http),
    ...watchRequests(http),
  };
}

export type Api = ReturnType<typeof createApi>;

/** For what is asked before anyone has signed in. */
export const publicApi = createApi();
