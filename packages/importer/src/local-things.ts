/** What exists only on the machine that a file was written for. */

const PATH = /^(~|\.{1,2})([/\\]|$)|^[a-z]:[/\\]|^\\\\|^(file|sqlite\d?|duckdb):|^\/(?!data(\/|$))[^/\s]/i;
const RELATIVE_FILE = /^[\w.-]+([/\\][\w. -]+)*\.([cm]?[jt]s|py|json|ya?ml|toml|db|sqlite3?|pem|env|csv)$/i;
const NAMES_A_ROUTE = /prefix|endpoint|route|(base|url|api|http|mcp|sse)[-_]?path|namespace/i;

export const isLocalPath = (name: string, text: string) =>
  (PATH.test(text) || RELATIVE_FILE.test(text)) && !NAMES_A_ROUTE.test(name);

const LOOPBACK = String.raw`(localhost|[\w.-]+\.localhost|127(\.\d+){3}|\[::1\]|host\.docker\.internal)`;
const IN_ADDRESS = new RegExp(
  String.raw`(://|@|@tcp\(|\b(host|server)=)${LOOPBACK}(?![\w.-])|^${LOOPBACK}(:\d+)?$`,
  'i',
);

export const isLocalAddress = (text: string) => IN_ADDRESS.test(text);

/** They set up the machine or the launcher, and a sandbox has its own. */
export const isMachineVariable = (name: string) =>
  /^(PATH|HOME|USERPROFILE|(LOCAL)?APPDATA|SYSTEMROOT|PROGRAMFILES|TE?MP(DIR)?|SHELL|DISPLAY|NODE_(PATH|EXTRA_CA_CERTS)|(NVM|UV|XDG|NPM_CONFIG|BERTH)_\w+|SSL_CERT_(FILE|DIR)|REQUESTS_CA_BUNDLE|(HTTPS?|NO|ALL)_PROXY|__proto__)$/i.test(
    name,
  );
