export { ProjectData } from './project-data.ts';
export type { Access } from './roles.ts';
export { checkStatement, type Statement } from './subset/check.ts';
export { dumpProject } from './backup/dump.ts';
export { ProjectLoader } from './backup/load.ts';
export { connectToTables } from './backup/session.ts';
export { embeddedTablesDir } from './engines/embedded.ts';
