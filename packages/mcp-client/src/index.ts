export { ConnectedServer } from './protocol/connected-server.ts';
export { type Connection, parseMessage, type RpcMessage, type SendOptions } from './protocol/connection.ts';
export { FetchConnection, type FetchHandler } from './protocol/fetch-connection.ts';
export { OpenQuestions } from './protocol/open-questions.ts';
export type { Opening } from './protocol/handshake.ts';
export type { ClientCall, ClientHost } from './protocol/host.ts';
export { modernHeaders, readMessages } from './protocol/http-messages.ts';
export { RemoteServer, type RemoteSpec } from './remote/remote-server.ts';
export { WebServer } from './web-server.ts';
