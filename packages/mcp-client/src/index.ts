export { ConnectedServer } from './protocol/connected-server.ts';
export { type Connection, parseMessage, type RpcMessage } from './protocol/connection.ts';
export type { Opening } from './protocol/handshake.ts';
export type { ClientCall, ClientHost } from './protocol/host.ts';
export { OpenQuestions } from './protocol/open-questions.ts';
export { type FetchHandler, HandlerEndpoint } from './remote/handler-endpoint.ts';
export { HttpConnection } from './remote/http-connection.ts';
export { RemoteServer, type RemoteSpec } from './remote/remote-server.ts';
export { WebServer } from './web-server.ts';
