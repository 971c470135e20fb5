import { Changes, type Cluster } from '@berth/cluster';
import { ACCESS_TOPIC } from '@berth/contracts';
import type { Provider } from '@nestjs/common';
import { CLUSTER } from './dependencies.ts';

export { subject } from '@berth/contracts';

export const ACCESS_CHANGES: Provider = {
  provide: Changes,
  useFactory: ({ bus }: Cluster) => Changes.open(bus, ACCESS_TOPIC),
  inject: [CLUSTER],
};
