const ENOUGH_BYTES = 1024 * 1024;

/** `fetch` decodes bodies of these encodings and leaves their header, so a response may name one and not have it. */
export const mayBeDecoded = (encoding: string | null): encoding is 'gzip' | 'br' =>
  encoding === 'gzip' || encoding === 'br';

/** Whether a body that starts so is compressed, as opposed to passed on from `fetch`. */
export function isEncoded(encoding: 'gzip' | 'br', start: Buffer): boolean {
  if (encoding === 'gzip') return start[0] === 0x1f && start[1] === 0x8b;
  const { brotliDecompressSync, constants } = process.getBuiltinModule('node:zlib');
  const decodedLength = (finishFlush: number) => {
    try {
      return brotliDecompressSync(start, { finishFlush, maxOutputLength: ENOUGH_BYTES }).length;
    } catch (error) {
      return error instanceof RangeError ? Infinity : 0;
    }
  };
  // Brotli has no signature. Other bytes do not read as a whole stream, nor as the start of one that grows.
  return (
    decodedLength(constants.BROTLI_OPERATION_FINISH) > 0 ||
    decodedLength(constants.BROTLI_OPERATION_FLUSH) > start.length
  );
}
