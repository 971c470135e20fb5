import { CALL_HEADER } from '@berth/contracts/wire-names';
import { currentRecording } from '../recording.ts';

/** Ties requests for the project's tables to their call. Other requests leave a process unread, so their hosts would get the header. */
export function tagTableRequests(tablesUrl: string | undefined): void {
  const nativeFetch = globalThis.fetch;
  globalThis.fetch = async function fetch(input, init) {
    const url = input instanceof Request ? input.url : String(input);
    if (!tablesUrl || !url.startsWith(`${tablesUrl}/`)) return await nativeFetch(input, init);
    const request = new Request(input, init);
    request.headers.set(CALL_HEADER, String(currentRecording().id));
    return await nativeFetch(request);
  };
}
