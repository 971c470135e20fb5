import type { Policy, PolicyTool, Rule } from '@berth/contracts';
import { settingsOf, withTools } from '@berth/server-model';

export interface Preset {
  id: string;
  meaning: string;
  /** It does nothing until tools have labels. */
  needsLabels?: boolean;
  rule: Rule & { name: string };
}

export const PRESETS: Preset[] = [
  {
    id: 'read-only',
    meaning: 'Denies every tool that does not say that it only reads.',
    rule: {
      name: 'Read-only',
      when: '!tool.annotations.readOnlyHint',
      then: 'deny',
      message: 'This server is read-only here. Only the tools that change nothing can be used.',
    },
  },
  {
    id: 'ask-before-destructive',
    meaning: 'A person approves each call of a tool that may delete or overwrite.',
    rule: {
      name: 'Ask before destructive tools',
      when: 'tool.annotations.destructiveHint',
      then: 'approve',
      message: 'This tool may delete or overwrite something.',
    },
  },
  {
    id: 'stop-data-leaving',
    meaning: 'A person approves a tool that sends, once its caller has seen private and untrusted data.',
    needsLabels: true,
    rule: {
      name: 'Stop data from leaving',
      when: "'sends' in tool.labels && 'private' in seen && 'untrusted' in seen",
      then: 'approve',
      message:
        'This call can send data out, and its caller has read both private data and untrusted content.',
    },
  },
];

const placeOf = ({ rules = [] }: Policy, { rule }: Preset) =>
  rules.findIndex(({ tools, when, then }) => !tools && when === rule.when && then === rule.then);

export const hasPreset = (policy: Policy, preset: Preset) => placeOf(policy, preset) !== -1;

/**
 * The first rule that matches decides, so a preset goes as early as it can without loosening anything: one that asks
 * must not take a call from a rule that denies it, or that asks other people.
 */
export function withPreset(policy: Policy, preset: Preset): Policy {
  if (hasPreset(policy, preset)) return policy;
  const { rules = [] } = policy;
  const place = preset.rule.then === 'deny' ? 0 : rules.findLastIndex(({ then }) => then !== 'allow') + 1;
  return { ...policy, rules: rules.toSpliced(place, 0, preset.rule) };
}

/** Says which rules let calls through before the preset is reached, if any do. */
export function exceptionsTo(policy: Policy, preset: Preset): string | undefined {
  const earlier = (policy.rules ?? []).slice(0, Math.max(0, placeOf(policy, preset)));
  const places = earlier.flatMap(({ then }, index) => (then === 'allow' ? `rule ${index + 1}` : []));
  return places.length > 0 ? `It does not apply to the calls allowed by ${places.join(' and ')}.` : undefined;
}

export const BUILT_IN_LABELS = ['private', 'untrusted', 'sends'];

/** Annotations cannot tell what is private, so the suggested labels alone may never hold a call. */
export function missingLabels({ tools = {} }: Policy): string | undefined {
  const given = new Set(Object.values(tools).flatMap(({ labels = [] }) => labels));
  if (!given.has('sends')) return 'No tool here has the label sends, so it holds no call.';
  const missing = BUILT_IN_LABELS.filter((label) => !given.has(label));
  return missing.length > 0
    ? `No tool here has the label ${missing.join(' or ')}, so it relies on the labels of other servers.`
    : undefined;
}

export const labelsToSuggest = (policy: Policy, { name, suggested_labels }: PolicyTool) =>
  suggested_labels.filter((label) => !settingsOf(policy, name).labels?.includes(label));

export const withSuggestedLabels = (policy: Policy, tools: PolicyTool[]): Policy =>
  withTools(
    policy,
    tools.map((tool) => {
      const settings = settingsOf(policy, tool.name);
      const labels = [...(settings.labels ?? []), ...labelsToSuggest(policy, tool)];
      return [tool.name, labels.length > 0 ? { ...settings, labels } : settings];
    }),
  );
