import { Tag } from '../../display/cells.tsx';
import type { Item } from './items.ts';

export const ItemTags = ({ item }: { item: Item }) => (
  <>
    {item.isReadOnly && <Tag color="var(--green)">Read-only</Tag>}
    {item.isDestructive && !item.isReadOnly && <Tag color="var(--red)">Destructive</Tag>}
    {item.isTask && <Tag>Task</Tag>}
  </>
);
