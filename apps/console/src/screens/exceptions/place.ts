import type { ExceptionGroup } from '@berth/contracts';

/** Empty if the stack names none of the tenant's files. */
export const placeOf = ({ file, line }: ExceptionGroup) =>
  file ? [file, line].filter(Boolean).join(':') : '';
