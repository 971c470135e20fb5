import { Changes, type Cluster } from '@berth/cluster';
import type { Provider } from '@nestjs/common';
import { CLUSTER } from './dependencies.ts';

const kind = (name: string) => (id: string) => `${name}:${id}`;

/** The names under which changes of access are announced. Caches and open streams say which they depend on. */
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
