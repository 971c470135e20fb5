import { useQuery } from '@tanstack/react-query';
import { useId } from 'react';

/** Reads what an editor starts from: afresh each time one opens, and never again, which would replace the edits. */
export function useLoadOnce<T>(load: () => Promise<T>) {
  return useQuery({ queryKey: ['opened', useId()], queryFn: load, staleTime: 'static', gcTime: 0 });
}
