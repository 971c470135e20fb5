import { QueryClient, type QueryClientConfig } from '@tanstack/react-query';
import { isRefusal } from '../api/errors.ts';

export const createQueryClient = (caches: QueryClientConfig = {}) =>
  new QueryClient({
    ...caches,
    // A gateway on this machine is reachable when the browser thinks that it is offline.
    defaultOptions: {
      queries: { networkMode: 'always', retry: (failures, error) => failures < 1 && !isRefusal(error) },
      mutations: { networkMode: 'always' },
    },
  });
