import { type ComponentType, lazy, Suspense } from 'react';
import { Loading } from '../../display/query-states.tsx';

/** The editor is large, and most visits never open it. */
function onDemand(load: () => Promise<ComponentType>) {
  const Page = lazy(async () => ({ default: await load() }));
  return () => (
    <Suspense fallback={<Loading label="Loading the editor" />}>
      <Page />
    </Suspense>
  );
}

export const DeployPage = onDemand(async () => (await import('./deploy-page.tsx')).DeployPage);
export const DeployFunctionPage = onDemand(
  async () => (await import('./deploy-function-page.tsx')).DeployFunctionPage,
);
