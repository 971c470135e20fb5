export type { GatewayDependencies } from './core/dependencies.ts';
export { type Gateway, startGateway } from './gateway.ts';
