import leven from 'leven';

const bare = (word: string) => word.toLowerCase().replace(/[-_\s]/g, '');

const lettersOf = (word: string) => bare(word).split('').toSorted().join('');

/** The known word that was most likely meant, if any is close. Of two as close, swapped letters are likelier. */
function closest(given: string, known: readonly string[]): string | undefined {
  const [best] = known
    .map((word) => ({
      word,
      distance: leven(bare(given), bare(word)),
      unordered: leven(lettersOf(given), lettersOf(word)),
    }))
    .sort((a, b) => a.distance - b.distance || a.unordered - b.unordered);
  return best && best.distance <= Math.min(2, Math.ceil(best.word.length / 3)) ? best.word : undefined;
}

/** `ifNone` is for when nothing is known. */
export function suggestion(given: string, known: readonly string[], ifNone = ''): string {
  if (known.length === 0) return ifNone;
  const meant = closest(given, known);
  return meant ? `Did you mean "${meant}"?` : `Choose from: ${known.join(', ')}.`;
}
