import { type ComponentType, lazy, Suspense } from 'react';
import { Loading } from './query-states.tsx';

/** A component whose code is loaded when it is first shown. */
export function onDemand<Props extends object>(
  what: string,
  load: () => Promise<{ default: ComponentType<Props> }>,
) {
  const View = lazy(load);
  return (props: Props) => (
    <Suspense fallback={<Loading label={`Loading ${what}`} />}>
      <View {...props} />
    </Suspense>
  );
}
