export const ROLES = ['all', 'gateway', 'worker'] as const;
export type Role = (typeof ROLES)[number];
