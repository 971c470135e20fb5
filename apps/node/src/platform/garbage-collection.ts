import { setFlagsFromString } from 'node:v8';

/** A node makes much garbage, and nearly all of it is dead within a second. */
export function tuneGarbageCollection(): void {
  // Having seen a few batches of traces survive, V8 would make later ones old at birth, and dead old objects keep
  // young ones alive. Each collection then takes five times as long.
  setFlagsFromString('--no-allocation-site-pretenuring');
  // For so few survivors, waking other threads costs more than it saves.
  setFlagsFromString('--no-parallel-scavenge');
}
