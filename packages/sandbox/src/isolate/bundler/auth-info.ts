import { AUTH_INFO_GLOBAL } from '@berth/contracts';

const READ = `${AUTH_INFO_GLOBAL}(arguments)`;

/** Where SDK 1.x and 2.x make a handler's context, in a method that is given the request and the transport's extras. */
const PLACES: [RegExp, string][] = [
  [/(?<=authInfo:)extra\d*\?\.authInfo(?=,requestId:)/g, READ],
  [/(?<=http:)extra\d*\?\.authInfo\?\{authInfo:extra\d*\.authInfo\}:void 0/g, `${READ}&&{authInfo:${READ}}`],
];

/**
 * The SDKs take `authInfo` only from an HTTP transport, and most servers use stdio. The patch keeps lengths,
 * for the source map.
 */
export const withAuthInfo = (code: string) =>
  PLACES.reduce((text, [place, read]) => text.replace(place, (found) => read.padEnd(found.length)), code);
