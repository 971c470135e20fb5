export { Pacer } from '@berth/hot-path';
