export interface Sealing {
  hosts: string[];
  header?: string;
  parameter?: string;
}

/** Where well-known variables are sent. Only keys that programs pass on as they are can be sealed. */
const KNOWN: [variable: RegExp, sealing: Sealing][] = [
  [/^(GITHUB_(PERSONAL_ACCESS_)?TOKEN|GH_TOKEN)$/, { hosts: ['api.github.com', 'uploads.github.com'] }],
  [/^GITLAB_PERSONAL_ACCESS_TOKEN$/, { hosts: ['gitlab.com'] }],
  [/^SLACK_BOT_TOKEN$/, { hosts: ['slack.com'] }],
  [/^NOTION_(TOKEN|API_KEY|API_TOKEN)$/, { hosts: ['api.notion.com'] }],
  [/^LINEAR_API_KEY$/, { hosts: ['api.linear.app'] }],
  [/^AIRTABLE_API_KEY$/, { hosts: ['api.airtable.com'] }],
  [/^SUPABASE_ACCESS_TOKEN$/, { hosts: ['api.supabase.com'] }],
  [/^FIRECRAWL_API_KEY$/, { hosts: ['api.firecrawl.dev'] }],
  [/^PERPLEXITY_API_KEY$/, { hosts: ['api.perplexity.ai'] }],
  [/^OPENAI_API_KEY$/, { hosts: ['api.openai.com'] }],
  [/^ANTHROPIC_API_KEY$/, { hosts: ['api.anthropic.com'], header: 'x-api-key' }],
  [/^BRAVE_API_KEY$/, { hosts: ['api.search.brave.com'], header: 'x-subscription-token' }],
  [/^EXA_API_KEY$/, { hosts: ['api.exa.ai'], header: 'x-api-key' }],
  [/^FIGMA_API_KEY$/, { hosts: ['api.figma.com'], header: 'x-figma-token' }],
  [/^GOOGLE_MAPS_API_KEY$/, { hosts: ['*.googleapis.com'], parameter: 'key' }],
];

/** `settings` are the entry's other variables and its arguments. One that names an address may send the key there instead. */
export function sealingOf(variable: string, settings: string[]): Sealing | undefined {
  const sealing = KNOWN.find(([pattern]) => pattern.test(variable))?.[1];
  const isUsual = (text: string) =>
    sealing?.hosts.includes(URL.parse(text.replace(/^[^=]*=/, ''))?.host ?? '');
  const isElsewhere = settings.some(
    (text) => /https?:\/\/|^[\w-]*host(name)?(=|$)/i.test(text) && !isUsual(text),
  );
  return isElsewhere ? undefined : sealing;
}
