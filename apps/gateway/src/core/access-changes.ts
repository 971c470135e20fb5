import { Changes, type Cluster } from '@berth/cluster';
import type { Provider } from '@nestjs/common';
import { CLUSTER } from './dependencies.ts';

const kind = (name: string) => (id: string) => `${name}:${id}`;

/**
 * Names for things whose access can change. Changes are announced under them, and caches and open streams
 * list those that they depend on.
 */
export const subject = {
  tenant: kind('tenant'),
  project: kind('project'),
  server: kind('server'),
  token: kind('token'),
  person: kind('person'),
  login: kind('login'),
  grant: kind('grant'),
};

export const ACCESS_CHANGES: Provider = {
  provide: Changes,
  useFactory: ({ bus }: Cluster) => Changes.open(bus, 'access'),
  inject: [CLUSTER],
};
