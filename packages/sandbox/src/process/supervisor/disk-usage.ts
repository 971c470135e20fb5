import type { Stats } from 'node:fs';

/** The least that a file counts as, so that empty files cannot use up a disk's inodes. */
export const LEAST_FILE_BYTES = 4096;

/** A file with holes counts whole, because a backup or a download would fill them. */
export const bytesOf = ({ blocks, size }: Stats) => Math.max(blocks * 512, size, LEAST_FILE_BYTES);
