import type { Rule } from '@berth/contracts';
import { exceptionsTo, missingLabels, type Preset, PRESETS, withPreset } from '../src/policy-presets.ts';
import { policyText } from '../src/policy-text.ts';
import { visible } from '../src/visible-text.ts';

const [readOnly, askFirst] = PRESETS as [Preset, Preset];
const policyOf = (outcomes: Rule['then'][]) => ({ rules: outcomes.map((then) => ({ tools: ['a'], then })) });

test.each<[Preset, Rule['then'][], number]>([
  [readOnly, ['allow', 'approve'], 0],
  [askFirst, ['allow'], 0],
  [askFirst, ['deny', 'allow'], 1],
  [askFirst, ['allow', 'deny', 'approve', 'allow'], 3],
])('a preset goes as early as it can without loosening a rule (%#)', (preset, outcomes, place) => {
  expect(withPreset(policyOf(outcomes), preset).rules?.indexOf(preset.rule)).toBe(place);
});

test('a preset is added once', () => {
  expect(withPreset(withPreset({}, askFirst), askFirst).rules).toHaveLength(1);
});

test('the rules that let calls past a preset are named', () => {
  const policy = withPreset(policyOf(['allow', 'deny']), askFirst);
  expect(exceptionsTo(policy, askFirst)).toBe('It does not apply to the calls allowed by rule 1.');
});

test('labels that could never hold a call by themselves are pointed out', () => {
  expect(missingLabels({ tools: { fetch: { labels: ['untrusted', 'sends'] } } })).toContain('label private');
});

test('a rule is one line, whatever its text holds', () => {
  const lines = policyText({ rules: [{ when: 'false // \n|| true', then: 'allow' }] }).get('Rules');
  expect(lines).toEqual(['Allow any tool when false // \\n|| true']);
});

test.each(['1b', '9b', 'd', 'a0', '202e', '200b', '2028', '3164', 'fe0f', 'e0041', 'd800'])(
  'U+%s is spelled out',
  (code) => {
    expect(visible(`é ${String.fromCodePoint(Number.parseInt(code, 16))}字`)).toBe(`é \\u{${code}}字`);
  },
);
