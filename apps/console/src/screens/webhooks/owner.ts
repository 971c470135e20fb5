import type { Api } from '../../api/client.ts';

/** The project or the tenant whose webhooks a page shows. */
export interface Owner {
  /** A route uses only one of the two ids. */
  api: Api<'pid' | 'tid'>;
  base: '/v1/projects/:pid/webhooks' | '/v1/tenants/:tid/webhooks';
}
