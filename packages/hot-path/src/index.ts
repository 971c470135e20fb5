export { InFlight } from './in-flight.ts';
export { Pacer } from './pacer.ts';
