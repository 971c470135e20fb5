export interface JsonToken {
  kind: 'key' | 'string' | 'literal' | 'plain';
  text: string;
}

const LEXEME = /"(?:[^"\\]|\\.?)*"?|[{}[\],:]|[^\s"{}[\],:]+/gs;
/** Indenting without end would make deeply nested text grow with the square of its depth. */
const DEEPEST_INDENT = 24;

const opens = (lexeme: string | undefined) => lexeme === '{' || lexeme === '[';
const closes = (lexeme: string | undefined) => lexeme === '}' || lexeme === ']';

/** Indents JSON text without parsing it, so that text that was cut short still works, and long numbers keep their digits. */
export function jsonTokens(json: string): JsonToken[] {
  const tokens: JsonToken[] = [];
  let depth = 0;
  const plain = (text: string) => {
    const last = tokens.at(-1);
    if (last?.kind === 'plain') last.text += text;
    else tokens.push({ kind: 'plain', text });
  };
  const newLine = (step: number) => {
    depth = Math.max(0, depth + step);
    return `\n${'  '.repeat(Math.min(depth, DEEPEST_INDENT))}`;
  };

  const lexemes: string[] = json.match(LEXEME) ?? [];
  for (const [index, text] of lexemes.entries()) {
    const next = lexemes[index + 1];
    if (opens(text)) plain(closes(next) ? text : text + newLine(1));
    else if (closes(text)) plain(opens(lexemes[index - 1]) ? text : newLine(-1) + text);
    else if (text === ',') plain(text + newLine(0));
    else if (text === ':') plain(': ');
    else if (text.startsWith('"')) tokens.push({ kind: next === ':' ? 'key' : 'string', text });
    else tokens.push({ kind: 'literal', text });
  }
  return tokens;
}
