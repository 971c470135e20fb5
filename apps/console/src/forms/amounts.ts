const DECIMAL = /^\+?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** For an amount that is typed as plain text. A number input drops the keys that it does not accept, and so turns 2.5 into 25. */
export function amountProblem(
  typed: string,
  { isWhole = false, most = Number.MAX_SAFE_INTEGER },
): string | null {
  if (!DECIMAL.test(typed.trim())) return `Must be 0 or more, written as ${isWhole ? '1000' : '10 or 2.5'}`;
  if (isWhole && !Number.isInteger(Number(typed))) return 'Must be a whole number';
  return Number(typed) > most ? `Must be ${most} or less` : null;
}
