export { backup } from './backup/backup.ts';
export { restore } from './backup/restore.ts';
export { rotateKey } from './rotate-key.ts';
