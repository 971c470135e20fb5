export { Cancellation } from './cancellation.ts';
export { InFlight } from './in-flight.ts';
