import type { Volume } from '@berth/contracts';
import { Tag, When } from '../../display/cells.tsx';
import { minor } from '../../display/data-table.tsx';
import { formatBytes } from '../../display/format.ts';
import { saveFile } from '../../display/save-file.ts';
import { ConfirmButton } from '../../forms/confirm-button.tsx';

export const VOLUME_COLUMNS = {
  Size: ({ bytes }: Volume) => formatBytes(bytes),
  'Last used': minor(({ in_use, last_used_at }: Volume) =>
    in_use ? <Tag color="var(--green)">In use</Tag> : <When at={last_used_at} />,
  ),
};

interface Props {
  slug: string;
  volume: Volume;
  /** Completes "the files …". */
  whose: string;
  /** Left out for someone who may not. */
  download: (() => Promise<Response>) | undefined;
  reset: () => Promise<unknown>;
}

const rejectInterrupted = () => Promise.reject(new Error('The download broke off. Try again.'));

export function VolumeActions({ slug, volume, whose, download, reset }: Props) {
  return (
    <>
      {download && (
        <ConfirmButton
          label="Download"
          title={`Download the files ${whose}`}
          look="row"
          action={async () =>
            saveFile(await (await download()).blob().catch(rejectInterrupted), `${slug}-${volume.id}.tar.gz`)
          }
        >
          A .tar.gz of what the server wrote in its home and among its installed files. The audit log records
          the download.
        </ConfirmButton>
      )}
      <ConfirmButton label="Reset" title={`Reset the files ${whose}`} typed={slug} action={reset}>
        They are deleted for good, and their process is stopped. The next call starts with none.
      </ConfirmButton>
    </>
  );
}
