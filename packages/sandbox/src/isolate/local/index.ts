export { KIT_NAMES } from '../../javascript/specifiers.ts';
export { servedCode, usesKit } from '../../javascript/sources.ts';
export { bundleProject, type ProjectBundle } from './bundle-project.ts';
export { isEnvFile, type Project } from './project.ts';
export { olderZodScript } from '../bundler/older-zod.ts';
