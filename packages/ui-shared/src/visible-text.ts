/** Spells out the characters that show as nothing, since they can still instruct a model. */
export const visible = (text: string) =>
  text.replace(/\p{Cf}/gu, (each) => `\\u{${each.codePointAt(0)?.toString(16)}}`);
