export * from './exposed-servers.ts';
export { canBeAsked, cannotBeAsked, checkCanBeAsked } from './capabilities.ts';
export * from '../host.ts';
export { sqlOf } from '../sql.ts';
