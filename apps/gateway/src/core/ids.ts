import { customAlphabet } from 'nanoid';

const random = customAlphabet('0123456789abcdefghijklmnopqrstuvwxyz', 7);

/** Sixteen lower-case letters and digits that sort by age. They name things, and are no secret. */
export const newId = (): string => Date.now().toString(36).padStart(9, '0') + random();
