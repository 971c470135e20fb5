import { QueryClient, type QueryClientConfig } from '@tanstack/react-query';
import { ApiError } from '../api/errors.ts';

const isRefusal = (error: Error) => error instanceof ApiError && error.status >= 400 && error.status < 500;

export const createQueryClient = (caches: QueryClientConfig = {}) =>
  new QueryClient({
    ...caches,
    // A gateway on this machine is reachable when the browser thinks that it is offline.
    defaultOptions: {
      queries: { networkMode: 'always', retry: (failures, error) => failures < 1 && !isRefusal(error) },
      mutations: { networkMode: 'always' },
    },
  });
