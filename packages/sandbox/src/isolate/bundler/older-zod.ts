import { MODULES } from '@berth/contracts';
import { readGuestFile } from '../../javascript/guest-files.ts';

/** Names of classes in zod/mini and in zod 3. They survive bundling, and zod 4's full build has neither. */
const OLDER_ZOD = /\b(ZodMiniType|ZodEffects)\b/;

/** A script that lets the kit describe the schemas of zod 3 and zod/mini. */
export const olderZodScript = () => readGuestFile('older-zod.js');

/** Added only when needed, because every byte slows a cold start. The SDKs convert schemas themselves. */
export const needsOlderZod = (code: string) => code.includes(`"${MODULES.kit}"`) && OLDER_ZOD.test(code);
