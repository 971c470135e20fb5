import type { Span } from '@berth/contracts';
import { ATTR } from '@berth/contracts/attributes';
import { Anchor, Text } from '@mantine/core';
import { PaddedPanel } from '../../display/panel.tsx';
import { PayloadSection } from '../../parts/traces/payload-section.tsx';

/** Keeps the request in sight while a span inside it is selected. */
export function Trigger({ request, onSelect }: { request: Span; onSelect: (id: string) => void }) {
  const { [ATTR.input]: input, [ATTR.kind]: kind } = request.attributes;
  const show = (
    <Anchor component="button" inherit onClick={() => onSelect(request.id)}>
      Select the request
    </Anchor>
  );
  return (
    <PaddedPanel title="Triggered by" aside={show} pt="sm" gap="xs">
      <Text fz={13} fw={550} style={{ overflowWrap: 'anywhere' }}>
        {request.name}
      </Text>
      <PayloadSection title="Sent with" form={kind === 'function' ? 'http' : 'input'} captured={input} />
    </PaddedPanel>
  );
}
