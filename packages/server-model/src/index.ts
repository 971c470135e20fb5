/** Sandboxes and the console load this package, so it imports only types from `@berth/contracts`. */
export * from './package-spec.ts';
export * from './pins.ts';
export * from './policy-edits.ts';
export * from './shaped-tools.ts';
export * from './used-credentials.ts';
