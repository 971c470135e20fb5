import { useLocalStorage } from '@mantine/hooks';
import { storageKey } from '../api/public-path.ts';

/** State in the browser's storage, which is right from the first render on. */
export const useStored = <T>(name: string, defaultValue: T) =>
  useLocalStorage<T>({ key: storageKey(name), defaultValue, getInitialValueInEffect: false });
