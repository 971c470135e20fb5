import type { PolicyTool } from '@berth/contracts';
import { objectOf } from '../../../api/json.ts';
import { propertiesOf } from '../../../parts/calls/schema-form/schema.ts';
import { joinPath, splitPath } from './conditions.ts';

/** The properties of the object at a path, in all the tools that have it. An empty path gives their arguments. */
const propertiesAt = (tools: PolicyTool[], path: string[]) =>
  tools.flatMap((tool) => {
    const root = objectOf(tool.definitions);
    let properties = propertiesOf({ properties: tool.arguments }, root);
    for (const key of path)
      properties = propertiesOf(properties.find(({ name }) => name === key)?.schema ?? {}, root);
    return properties.map((property) => ({ ...property, root }));
  });

/** The schema of an argument, or of a property inside one, in the first tool that has it. */
export function findArgument(tools: PolicyTool[], name: string) {
  const path = splitPath(name);
  return propertiesAt(tools, path.slice(0, -1)).find((property) => property.name === path.at(-1));
}

/** A schema may refer to itself, so this goes only one level deeper than what has been typed. */
export function suggestArguments(tools: PolicyTool[], typed: string): string[] {
  const parent = splitPath(typed).slice(0, -1);
  const names = propertiesAt(tools, parent).flatMap(({ name, schema }) => [
    joinPath([...parent, name]),
    ...Object.keys(objectOf(schema.properties)).map((key) => joinPath([...parent, name, key])),
  ]);
  return [...new Set(names)];
}
