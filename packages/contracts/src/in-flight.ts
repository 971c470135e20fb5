export { Cancellation, InFlight } from '@berth/hot-path';
