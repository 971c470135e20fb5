export * from './depth.ts';
export * from './numbers.ts';
