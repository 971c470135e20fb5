/** For functions and the data API. Any page may call them, and browsers send no cookie with a wildcard origin. */
export const OPEN_CORS = {
  'access-control-allow-origin': '*',
  'access-control-allow-methods': 'GET, POST, PATCH, DELETE',
  'access-control-allow-headers': 'authorization, x-session, content-type, idempotency-key',
  'access-control-expose-headers': 'Berth-Trace-Id, Retry-After',
};

export const PREFLIGHT = { ...OPEN_CORS, 'access-control-max-age': '86400' };
