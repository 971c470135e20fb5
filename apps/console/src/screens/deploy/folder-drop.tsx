import { FileButton, Group, Text } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { IconFolderUp } from '@tabler/icons-react';
import { useRef, useState } from 'react';
import { PlainButton } from '../../display/buttons.tsx';
import { Hint } from '../../display/text.tsx';
import { ProblemAlert } from '../../forms/problem-alert.tsx';
import classes from './deploy.module.css';
import { type Folder, type Found, readFolder, reasonToSkip } from './folder.ts';

const isDirectory = (entry: FileSystemEntry): entry is FileSystemDirectoryEntry => entry.isDirectory;

async function childrenOf(directory: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = directory.createReader();
  const all: FileSystemEntry[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return all;
    all.push(...batch);
  }
}

async function walk(entries: FileSystemEntry[], prefix = ''): Promise<Found[]> {
  const found = entries.map(async (entry): Promise<Found[]> => {
    const path = prefix + entry.name;
    if (reasonToSkip(entry.name)) return [{ path }];
    if (isDirectory(entry)) return walk(await childrenOf(entry), `${path}/`);
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return [{ path, file }];
  });
  return (await Promise.all(found)).flat();
}

async function readDropped(entries: FileSystemEntry[]): Promise<Folder> {
  const [only] = entries.length === 1 ? entries : [];
  return readFolder(
    only?.name ?? 'server',
    await walk(only && isDirectory(only) ? await childrenOf(only) : entries),
  );
}

const readChosen = (files: File[]) =>
  readFolder(
    files[0]?.webkitRelativePath.split('/')[0] ?? 'The folder',
    files.map((file) => ({ path: file.webkitRelativePath.replace(/^[^/]*\//, ''), file })),
  );

const holdsFiles = ({ dataTransfer }: DragEvent) => dataTransfer?.types.includes('Files') === true;

/** Takes a drop anywhere in the window, since the browser leaves the page if a file is dropped elsewhere. */
export function FolderDrop({ onFolder }: { onFolder: (folder: Folder) => void }) {
  const input = useRef<HTMLInputElement>(null);
  const forgetDocument = useRef<() => void>(null);
  const [isOver, setOver] = useState(false);
  const [isReading, setReading] = useState(false);
  const [problem, setProblem] = useState<string>();

  function take(reading: Promise<Folder>) {
    setProblem(undefined);
    setReading(true);
    void reading.then(onFolder, (error: Error) => setProblem(error.message)).finally(() => setReading(false));
  }
  useWindowEvent('dragover', (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    setOver(true);
  });
  useWindowEvent('dragleave', () => setOver(false));
  useWindowEvent('drop', (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    setOver(false);
    take(
      readDropped([...(event.dataTransfer?.items ?? [])].flatMap((item) => item.webkitGetAsEntry() ?? [])),
    );
  });

  return (
    <>
      <Group className={classes.drop} data-over={isOver || undefined} gap="sm">
        <IconFolderUp size={26} stroke={1.5} color="var(--indigo)" aria-hidden />
        <div style={{ flex: '1 1 14rem' }}>
          <Text size="sm" fw={550}>
            Drop a folder or an OpenAPI document anywhere on this page
          </Text>
          <Hint>
            It opens below, and nothing is sent until you deploy. node_modules, .git, .env and binaries stay
            behind.
          </Hint>
        </div>
        <PlainButton loading={isReading} onClick={() => input.current?.click()}>
          Choose a folder
        </PlainButton>
        <FileButton
          accept=".json,.yaml,.yml"
          resetRef={forgetDocument}
          onChange={(file) => {
            if (file) take(readFolder(file.name, [{ path: file.name, file }]));
            forgetDocument.current?.();
          }}
        >
          {(props) => (
            <PlainButton disabled={isReading} {...props}>
              Choose a document
            </PlainButton>
          )}
        </FileButton>
        <input
          ref={input}
          type="file"
          hidden
          {...{ webkitdirectory: '' }}
          onChange={({ target }) => {
            take(readChosen([...(target.files ?? [])]));
            // Or choosing the same folder again, after correcting it, would do nothing.
            target.value = '';
          }}
        />
      </Group>
      <ProblemAlert problem={problem} />
    </>
  );
}
