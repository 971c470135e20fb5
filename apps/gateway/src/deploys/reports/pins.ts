import type { Manifest, RemoteChange } from '@berth/contracts';

type Definition = RemoteChange['definitions'][number];

function definitionIn(manifest: Manifest, { of, name }: Pick<Definition, 'of' | 'name'>): unknown {
  if (of === 'instructions') return manifest.instructions ?? null;
  const all = { tool: manifest.tools, prompt: manifest.prompts, template: manifest.resource_templates }[of];
  const found = all.filter((each) => (of === 'template' ? each.uriTemplate : each.name) === name);
  return found.length > 1 ? found : (found[0] ?? null);
}

/** The definitions that differ between two readings of a remote server. None, if either is of another kind. */
export function changedDefinitions(before: Manifest, after: Manifest): Definition[] {
  const [were, are] = [before.pins, after.pins];
  if (!were || !are) return [];
  return Object.keys({ ...were, ...are })
    .filter((key) => were[key] !== are[key])
    .map((key) => {
      const colon = key.indexOf(':');
      const which = { of: key.slice(0, colon) as Definition['of'], name: key.slice(colon + 1) };
      return { ...which, before: definitionIn(before, which), after: definitionIn(after, which) };
    });
}
