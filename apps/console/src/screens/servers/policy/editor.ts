import type { Policy, PolicyTool, ServerAccess } from '@berth/contracts';
import { BUILT_IN_LABELS } from '@berth/ui-shared/policy-presets';

/** What each part of the editor works with. */
export interface Editor {
  draft: Policy;
  change: (draft: Policy) => void;
  tools: PolicyTool[];
  /** Undefined for someone who may only look. */
  access: ServerAccess | undefined;
  /** What the API found wrong with this very rule or filter, by field. */
  problemsOf: (item: object) => Problems;
}

export type Problems = { field: string; message: string }[];

export const labelsIn = ({ tools = {} }: Policy) => [
  ...new Set([...BUILT_IN_LABELS, ...Object.values(tools).flatMap(({ labels = [] }) => labels)]),
];

export const unlessEmpty = <Item>(list: Item[]) => (list.length > 0 ? list : undefined);
