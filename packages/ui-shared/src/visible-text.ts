/** What shows as nothing or as a plain space, changes the direction of text, or drives a terminal. */
const UNSEEN = /((?![ \n\t])[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800])/gu;

const spelled = (character: string) => `\\u{${character.codePointAt(0)?.toString(16)}}`;

/** Spells out the characters that cannot be seen, since they can still instruct a model or mislead a reader. */
export const visible = (text: string) => text.replace(UNSEEN, spelled);

/** The same in pieces, of which every second is a character that was spelled out. */
export const visiblePieces = (text: string) =>
  text.split(UNSEEN).map((piece, index) => (index % 2 === 1 ? spelled(piece) : piece));
