/** Names that a sandbox and its worker share. This module imports nothing, so that the guest stays small. */

/** Ties an outbound request to its call. Tenant code can forge it, so it is only a hint. */
export const CALL_HEADER = 'berth-call';
/** The method to send a POST on with. workerd's `fetch` knows only some methods, and gives a GET no body. */
export const METHOD_HEADER = 'berth-method';
/** How the placeholder of a sealed secret starts. */
export const SEALED_MARK = 'sealed-secret-';
/** Marks a response that the egress proxy made itself; the value says why, URI-encoded. */
export const EGRESS_ERROR_HEADER = 'berth-egress-error';
/** Beside it, the error's code as Node gives it, such as `ECONNREFUSED`. */
export const EGRESS_CODE_HEADER = 'berth-egress-code';
/** Asks for a WebSocket that carries a TCP connection; the value is `host:port`, URI-encoded. */
export const TUNNEL_HEADER = 'berth-tunnel';
/** Starts a line on a sandbox's standard output: `@turn <running call> <latest call started>`. */
export const TURN_MARK = '@turn';
/** Starts a line there that repeats a `log` message, in case the process dies before its next frame. */
export const LOG_MARK = '@log';

/** The modules of a sandbox. Stored bundles import them by these names, so the names cannot change. */
export const MODULES = { guest: 'berth-guest.js', kit: 'berth-kit.js', server: 'berth-server.js' } as const;

/** Where an upload's files appear in a sandbox, and its working directory. Stored bundles hold this path. */
export const APP_DIR = '/tmp/app';

export const PROGRESS = 'notifications/progress';

/** Requests that only the platform sends to a sandbox. */
export const METHODS = {
  manifest: 'berth/manifest',
  servers: 'berth/servers',
  admit: 'berth/admit',
  prepare: 'berth/prepare',
  subscribe: 'berth/subscribe',
} as const;

/** The export that makes a bundle a remote server. Stored bundles hold this name. */
export const REMOTE_EXPORT = 'berthRemote';
/** The export by which a bundle says that its code keeps numbers exact. Stored bundles hold this name. */
export const EXACT_EXPORT = 'berthExactNumbers';
/** A remote server's sandbox announces with this what it has seen on offer. */
export const OFFERED = 'berth/offered';
/** And with this whether the remote server answers. `failure` says why not. */
export const TRIED = 'berth/tried';

/** In a result's `_meta`: a sentence that says why what the server remembered of its caller is gone. */
export const STATE_LOST = 'berth/state-lost';
/** The requests that get that notice. */
export const USES_STATE: ReadonlySet<string> = new Set(['tools/call', 'prompts/get', 'resources/read']);

/** In a listed tool's `_meta`: it runs only as a task. Revision 2026-07-28 has no field for that. */
export const TASK_REQUIRED = 'berth/task-required';

/** In the result of `berth/prepare`. Any other result is the tool's own, and no task is made. */
export const PREPARED = 'berth/prepared';
/** Stands for an answer when a 2025 client has replied to a question with a JSON-RPC error. */
export const REFUSED_ANSWER = 'berth/refused';

/** A function's call, and its notifications. `chunk` has `data` in base64, and `pull` asks for the request's body. */
export const FETCH = {
  call: 'berth/fetch',
  head: 'berth/head',
  chunk: 'berth/chunk',
  end: 'berth/end',
  pull: 'berth/pull',
} as const;

/** How far a function may write ahead of its reader. */
export const RESPONSE_WINDOW_BYTES = 512 * 1024;

/** A reply of this type is lines of JSON: any number of `{progress}`, then `{result}` or `{problem}`. */
export const PROGRESS_TYPE = 'application/x-ndjson';

/** The file of an upload in which `berth deploy` sends what it has bundled. */
export const PREBUNDLED = 'berth.bundle.js';

/** The variable in which a remote or OpenAPI server finds the placeholder of a connection. */
export const connectionVariable = (name: string) => `BERTH_CONNECTION_${name.replaceAll('-', '_')}`;

/** Who is calling: in the `_meta` of a request to an SDK server or a process, and as a signed header. */
export const CALLER_META = 'berth/caller';
export const CALLER_HEADER = 'berth-caller';

/** A global of the guest's. A bundle's copy of an SDK calls it to fill in `authInfo`, so its name is short and fixed. */
export const AUTH_INFO_GLOBAL = '$BA';
