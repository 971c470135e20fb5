/** 13 to 19 digits, together or in the groups in which cards print them. */
const CARD = /(?<![\d.])(?:[2-6]\d{12,18}|[2-6]\d{3}([ -])\d{4,6}\1\d{4,5}(?:\1\d{1,4})?)(?!\d)/g;

const KEYS = [
  /-----BEGIN [A-Z ]*PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]*PRIVATE KEY-----|$)/g,
  /(?:AKIA|ASIA)[A-Z\d]{16}/g,
  /gh[pousr]_[A-Za-z\d]{20,}|github_pat_\w{20,}|glpat-[\w-]{20,}/g,
  /(?<![A-Za-z])sk-[\w-]{20,}|[rs]k_(?:live|test)_[A-Za-z\d]{10,}/g,
  /xox[abeprs]-[\w-]{10,}|AIza[\w-]{35}|berth_[\w-]{32,}/g,
];

function passesLuhn(digits: string): boolean {
  const sum = Array.from(digits)
    .toReversed()
    .map((digit, place) => Number(digit) * (place % 2 === 1 ? 2 : 1))
    .reduce((total, value) => total + (value > 9 ? value - 9 : value), 0);
  return sum % 10 === 0;
}

function maskCard(found: string): string {
  const digits = found.replace(/\D/g, '');
  return passesLuhn(digits) ? `****${digits.slice(-4)}` : found;
}

export const maskText = (text: string) =>
  KEYS.reduce((masked, key) => masked.replace(key, '[masked key]'), text).replace(CARD, maskCard);

const { rawJSON } = JSON as JSON & { rawJSON: (text: string) => unknown };

/** Goes by a number's own text, so that a long id keeps every digit. */
function maskValue(this: { type?: unknown }, key: string, value: unknown, { source = '' } = {}): unknown {
  const isBase64 = key === 'blob' || (key === 'data' && (this.type === 'image' || this.type === 'audio'));
  if (typeof value === 'string') return isBase64 ? value : maskText(value);
  if (typeof value !== 'number') return value;
  return maskText(source) === source ? rawJSON(source) : maskText(source);
}

export default {
  async fetch(request: Request): Promise<Response> {
    const call = JSON.parse(await request.text(), maskValue) as Record<string, unknown>;
    const stage = call.stage === 'result' ? 'result' : 'arguments';
    return Response.json({ [stage]: call[stage] });
  },
};
