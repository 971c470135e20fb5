/** Each method's key in its result, and in the manifest. */
const LISTS = {
  'tools/list': ['tools', 'tools'],
  'prompts/list': ['prompts', 'prompts'],
  'resources/list': ['resources', 'resources'],
  'resources/templates/list': ['resourceTemplates', 'resource_templates'],
} as const;
export type ListMethod = keyof typeof LISTS;
export type ListName = (typeof LISTS)[ListMethod][1];

export const listNameOf = (method: ListMethod): ListName => LISTS[method][1];
export const isListMethod = (method: string): method is ListMethod => Object.hasOwn(LISTS, method);
export const resultKeyOf = (method: ListMethod) => LISTS[method][0];
