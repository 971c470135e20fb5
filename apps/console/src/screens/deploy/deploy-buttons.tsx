import { Button } from '@mantine/core';
import { IconRocket } from '@tabler/icons-react';

export const DeployButton = Button.withProps({ leftSection: <IconRocket size={16} /> });

interface Props {
  mutation: { isPending: boolean; variables?: { isDry: boolean } };
  /** Left out where there is no dry run. */
  onDryRun?: () => void;
}

/** The buttons of a form that deploys when it is submitted. */
export function DeployButtons({ mutation: { isPending, variables }, onDryRun }: Props) {
  return (
    <>
      {onDryRun && (
        <Button
          variant="default"
          loading={isPending && variables?.isDry}
          disabled={isPending}
          onClick={onDryRun}
        >
          Dry run
        </Button>
      )}
      <DeployButton type="submit" loading={isPending && !variables?.isDry} disabled={isPending}>
        Deploy
      </DeployButton>
    </>
  );
}
