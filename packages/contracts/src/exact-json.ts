export * from '@berth/exact-json';
