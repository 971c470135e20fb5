import { join } from 'node:path';
import { parseEnvFile } from '@berth/ui-shared/env-file';
import { readTextFile } from '../text-file.ts';

export const readEnvFile = (root: string) => parseEnvFile(readTextFile(join(root, '.env')) ?? '');
