import type { Diagnostic } from '@berth/contracts';
import { Group, TextInput, UnstyledButton } from '@mantine/core';
import { IconAlertCircleFilled } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { ApiError, ReplyLost } from '../../api/errors.ts';
import { Sheet } from '../../display/sheet.tsx';
import { Hint } from '../../display/text.tsx';
import { submitting } from '../../forms/on-submit.ts';
import { UnsavedGuard } from '../../forms/unsaved-guard.tsx';
import { useAction } from '../../forms/use-action.ts';
import { CodeEditor } from './code-editor.tsx';
import { DeployButtons } from './deploy-buttons.tsx';
import { DeployProblems } from './deploy-problems.tsx';
import classes from './deploy.module.css';
import type { Files } from './starters.ts';
import { entryIn, withConfigLine } from './upload.ts';

interface Props<Deployed> {
  /** Where editing starts. Give a new `key` with new ones. */
  start: { slug: string; files: Files };
  /** What deploying under this name would do. */
  noteFor: (slug: string, files: Files) => ReactNode;
  deploy: (slug: string, files: Files) => Promise<Deployed>;
  /** A dry run. */
  check?: (slug: string, files: Files) => Promise<Deployed>;
  outcome: (deployed: Deployed) => ReactNode;
}

export function Workspace<Deployed>({ start, noteFor, deploy, check, outcome }: Props<Deployed>) {
  const paths = Object.keys(start.files);
  const [slug, setSlug] = useState(start.slug);
  const [files, setFiles] = useState(start.files);
  const [saved, setSaved] = useState(start.files);
  const [path, setPath] = useState(
    () => paths.find((each) => each === entryIn(start.files)) ?? paths[0] ?? '',
  );
  const [problems, setProblems] = useState<Diagnostic[]>([]);
  const [pointedAt, setPointedAt] = useState<Diagnostic>();

  function point(problem: Diagnostic | undefined) {
    if (!problem?.file) return;
    setPath(problem.file);
    setPointedAt({ ...problem });
  }
  const mutation = useAction({
    mutationFn: async ({ sent, isDry }: { sent: Files; isDry: boolean }) =>
      await ((isDry && check) || deploy)(slug.trim(), sent),
    onMutate: () => setProblems([]),
    onSuccess: (_deployed, { sent, isDry }) => isDry || setSaved(sent),
    onError(error, { sent }) {
      if (error instanceof ReplyLost) setSaved(sent);
      const found = (error instanceof ApiError ? error.errors : []).map((problem) =>
        withConfigLine(problem, files),
      );
      setProblems(found);
      point(found.find(({ file = '' }) => paths.includes(file)));
    },
  });
  const send = (isDry = false) => mutation.mutate({ sent: files, isDry });

  return (
    <>
      {mutation.error && (
        <DeployProblems
          error={mutation.error}
          problems={problems}
          files={files}
          onPoint={point}
          onRetry={() => send(mutation.variables?.isDry)}
        />
      )}
      {mutation.isSuccess && outcome(mutation.data)}
      <UnsavedGuard hasEdits={files !== saved} />
      <Sheet>
        <form onSubmit={submitting(() => send())}>
          <Group p="sm" gap="sm">
            <TextInput
              aria-label="Name"
              leftSection="Name"
              leftSectionWidth={56}
              leftSectionProps={{ 'aria-hidden': true, style: { fontSize: '0.75rem' } }}
              w={240}
              required
              autoComplete="off"
              spellCheck={false}
              error={problems.some(({ field }) => field === 'slug')}
              value={slug}
              onChange={({ target }) => setSlug(target.value)}
            />
            <Hint flex="1 1 14rem">{noteFor(slug.trim(), files)}</Hint>
            <DeployButtons mutation={mutation} onDryRun={check && (() => send(true))} />
          </Group>
        </form>
        <div className={classes.workspace}>
          {paths.length > 1 && (
            <div className={classes.files} role="group" aria-label="Files">
              {paths.map((each) => (
                <UnstyledButton
                  key={each}
                  className={classes.file}
                  aria-current={each === path}
                  onClick={() => setPath(each)}
                >
                  {each}
                  {problems.some(({ file }) => file === each) && (
                    <IconAlertCircleFilled size={13} color="var(--red)" role="img" aria-label="has errors" />
                  )}
                </UnstyledButton>
              ))}
            </div>
          )}
          <CodeEditor
            path={path}
            text={files[path] ?? ''}
            onChange={(text) => setFiles((old) => ({ ...old, [path]: text }))}
            problems={problems}
            pointedAt={pointedAt}
          />
        </div>
      </Sheet>
    </>
  );
}
