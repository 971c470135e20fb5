import type { Stats } from 'node:fs';

/** The least that a file counts as, so that empty files cannot use up a disk's inodes. */
export const LEAST_FILE_BYTES = 4096;

/** A sparse file counts at its full size, because a backup or a download would fill the holes. */
export const bytesOf = ({ blocks, size }: Stats) => Math.max(blocks * 512, size, LEAST_FILE_BYTES);
