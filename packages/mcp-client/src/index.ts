export { ConnectedServer } from './protocol/connected-server.ts';
export { type Connection, parseMessage, type RpcMessage } from './protocol/connection.ts';
export type { Opening } from './protocol/handshake.ts';
export type { ClientCall, ClientHost } from './protocol/host.ts';
export { OpenQuestions } from './protocol/open-questions.ts';
export type { FetchHandler } from './http/handler-endpoint.ts';
export { WebServer } from './http/web-server.ts';
export { RemoteServer, type RemoteSpec } from './remote/remote-server.ts';
