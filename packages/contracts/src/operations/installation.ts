import { RangeQuery } from '../api/charts.ts';
import { pageOf } from '../api/common.ts';
import { Alive, CallInFlight, QueueHealth, Ready, TenantLoad, Worker } from '../api/operations.ts';
import { operations } from './operation.ts';

export const OPERATOR = operations({
  'GET /v1/operations/tenants': {
    id: 'operations_tenants',
    summary: 'Rank tenants by their calls, with errors and latency',
    permission: 'operator',
    query: RangeQuery,
    reply: pageOf(TenantLoad),
  },
  'GET /v1/operations/calls': {
    id: 'operations_calls',
    summary: "List every tenant's longest-running requests",
    permission: 'operator',
    reply: pageOf(CallInFlight),
  },
  'GET /v1/operations/workers': {
    id: 'operations_workers',
    summary: 'List workers with their sandboxes',
    permission: 'operator',
    reply: pageOf(Worker),
  },
  'POST /v1/operations/workers/:id/drain': {
    id: 'operations_drain',
    summary: 'Have a worker finish what it has, and take no more until it is restarted',
    permission: 'operator',
  },
  'GET /v1/operations/queue': {
    id: 'operations_queue',
    summary: 'Count tasks by their state',
    permission: 'operator',
    reply: QueueHealth,
  },
});

export const HEALTH = operations({
  'GET /healthz': {
    id: 'health_alive',
    summary: 'The process is alive',
    permission: 'probe',
    reply: Alive,
  },
  'GET /readyz': {
    id: 'health_ready',
    summary: 'The process can serve requests',
    permission: 'probe',
    reply: Ready,
  },
  'GET /metrics': {
    id: 'health_metrics',
    summary: 'Prometheus metrics',
    permission: 'probe',
    status: 200,
  },
});
