/** By chance, and not by its trace id, which a caller could choose so as to leave no trace. */
export const isUnsampled = (sampleRate: number) => sampleRate < 1 && Math.random() >= sampleRate;
