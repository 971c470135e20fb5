import { Group, Switch } from '@mantine/core';
import {
  IconArrowsHorizontal,
  IconChevronLeft,
  IconChevronRight,
  IconZoomIn,
  IconZoomOut,
} from '@tabler/icons-react';
import { IconButton } from '../../../display/buttons.tsx';
import { Hint } from '../../../display/text.tsx';
import { formatOffset } from './ticks.ts';
import { PAN_STEP, type Zoom, ZOOM_STEP } from './use-zoom.ts';

export function ZoomBar({ zoom }: { zoom: Zoom }) {
  const { axis, isZoomed } = zoom;
  const [from, to] = [axis.view.from, axis.view.to].map((time) => formatOffset(time, axis.msAcross / 100));
  const buttons = [
    { label: 'Earlier', keys: 'Shift+←', Icon: IconChevronLeft, act: () => zoom.pan(-PAN_STEP) },
    { label: 'Later', keys: 'Shift+→', Icon: IconChevronRight, act: () => zoom.pan(PAN_STEP) },
    { label: 'Zoom out', keys: '−', Icon: IconZoomOut, act: () => zoom.magnify(1 / ZOOM_STEP) },
    { label: 'Zoom in', keys: '+', Icon: IconZoomIn, act: () => zoom.magnify(ZOOM_STEP), isAlwaysOn: true },
    { label: 'Show all', keys: '0', Icon: IconArrowsHorizontal, act: zoom.reset },
  ];
  return (
    <Group px="md" py={4} style={{ gap: '0.25rem 1rem', borderBottom: '1px solid var(--faint-line)' }}>
      <Hint role="status" aria-label="In view" flex="1 1 9rem">
        {isZoomed ? `${from} to ${to}` : 'Drag across the bars to zoom'}
      </Hint>
      {zoom.hasWaits && (
        <Switch
          size="xs"
          label="Fold waits"
          checked={zoom.isFolded}
          onChange={({ currentTarget }) => zoom.setFolded(currentTarget.checked)}
        />
      )}
      <Group gap={2} wrap="nowrap">
        {buttons.map(({ label, keys, Icon, act, isAlwaysOn }) => {
          // Not `disabled`, which would take the focus from the button that was just pressed.
          const isIdle = !isZoomed && !isAlwaysOn;
          return (
            <IconButton
              key={label}
              aria-label={label}
              title={`${label} (${keys})`}
              aria-disabled={isIdle}
              opacity={isIdle ? 0.4 : 1}
              onClick={act}
            >
              <Icon size={16} />
            </IconButton>
          );
        })}
      </Group>
    </Group>
  );
}
