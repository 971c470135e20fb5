import { setFlagsFromString } from 'node:v8';

/** A node makes much garbage, and nearly all of it is dead within a second. */
export function tuneGarbageCollection(): void {
  // After a few batches of traces survive, V8 would allocate later ones in the old generation, where dead objects keep young
  // ones alive. Each collection then takes five times as long.
  setFlagsFromString('--no-allocation-site-pretenuring');
  // For so few survivors, waking other threads costs more than it saves.
  setFlagsFromString('--no-parallel-scavenge');
}
