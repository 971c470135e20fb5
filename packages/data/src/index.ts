export { ProjectData, type ProjectDataOptions } from './project-data.ts';
export type { Access } from './roles.ts';
export { checkStatement, type Statement } from './subset/check.ts';
