import { keepPreviousData, useQuery } from '@tanstack/react-query';

const POLL_MS = 3000;

export const useHealth = <T>(key: string[], load: () => Promise<T>) =>
  useQuery({
    queryKey: ['operations', ...key],
    queryFn: load,
    refetchInterval: POLL_MS,
    placeholderData: keepPreviousData,
  });
