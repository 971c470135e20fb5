import { useState } from 'react';
import { useProject } from '../../session/project-scope.tsx';
import type { ServerUpload } from './upload.ts';

/** `progress` holds what a deploy that is under way has said so far. */
export function useDeploy() {
  const { api } = useProject();
  const [progress, setProgress] = useState<string[]>([]);
  const onProgress = (line: string) => setProgress((lines) => [...lines, line]);
  const deploy = (body: ServerUpload) =>
    api
      .send('POST /v1/projects/:pid/servers', { body, timeout: false, onProgress })
      .finally(() => setProgress([]));
  return { deploy, progress };
}
