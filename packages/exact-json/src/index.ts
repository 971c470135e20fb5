export * from './depth.ts';
export * from './numbers.ts';
export * from './objects.ts';
