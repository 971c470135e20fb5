export * from './filters.ts';
export * from './notifications.ts';
