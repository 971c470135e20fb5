import { DEFAULT_LIMITS } from '@berth/contracts';
import { SLACK_BYTES, volumeLimit } from '../src/files/volume-limit.ts';

const MB = 1024 * 1024;
const limitFor = (usedMb: number, roomMb: number) =>
  volumeLimit(usedMb * MB, { room: roomMb * MB, most: 500 * MB }, { ...DEFAULT_LIMITS, volume_mb: 100 });

test.each([
  ['has room', 10, 400, 100 * MB, 'volume_mb'],
  ["is held back by its tenant's quota", 10, 20, 30 * MB, 'storage_bytes'],
  ['is over its limit already', 150, 300, 150 * MB + SLACK_BYTES, 'volume_mb'],
  ['is of a tenant that is over its quota', 10, -5, 10 * MB + SLACK_BYTES, 'storage_bytes'],
])('a volume that %s has the right limit', (_what, usedMb, roomMb, bytes, name) => {
  expect(limitFor(usedMb, roomMb)).toEqual({ bytes, message: expect.stringContaining(name) });
});

test.each([
  ['is over twice its limit', 201, 200, 'reset the volume'],
  ['is new, when its tenant has no room', 0, 0, 'storage_bytes'],
])('a volume that %s is not started', (_what, usedMb, roomMb, remedy) => {
  expect(() => limitFor(usedMb, roomMb)).toThrow(remedy);
});
