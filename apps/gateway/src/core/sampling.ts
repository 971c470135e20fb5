/** Random, and not derived from the trace id, which a caller could choose to avoid being traced. */
export const isUnsampled = (sampleRate: number) => sampleRate < 1 && Math.random() >= sampleRate;
