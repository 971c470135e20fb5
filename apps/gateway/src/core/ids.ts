import { customAlphabet } from 'nanoid';

const random = customAlphabet('0123456789abcdefghijklmnopqrstuvwxyz', 7);

/** Sixteen lower-case letters and digits that sort by creation time. Ids are not secret. */
export const newId = (): string => Date.now().toString(36).padStart(9, '0') + random();

/** An id begins with the time, whose first digit is 0 until 2059 and 1 for 89 years more. */
export const isId = (text: string): boolean => /^[01][a-z0-9]{15}$/.test(text);
