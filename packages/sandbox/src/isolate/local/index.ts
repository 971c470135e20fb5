export { KIT_NAMES } from '../bundler/specifiers.ts';
export { bundleProject, type ProjectBundle } from './bundle-project.ts';
export { isEnvFile, type Project } from './project.ts';
export { olderZodScript } from '../bundler/older-zod.ts';
