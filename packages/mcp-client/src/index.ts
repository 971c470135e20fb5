export { ConnectedServer } from './protocol/connected-server.ts';
export { type Connection, parseMessage, type RpcMessage } from './protocol/connection.ts';
export type { ClientCall, ClientHost } from './protocol/host.ts';
export { HandlerEndpoint } from './remote/handler-endpoint.ts';
export { HttpConnection } from './remote/http-connection.ts';
export { RemoteServer, type RemoteSpec } from './remote/remote-server.ts';
