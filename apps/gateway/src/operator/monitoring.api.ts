import { Injectable } from '@nestjs/common';
import { Handlers } from '../core/handlers.ts';
import { Monitoring } from './monitoring.service.ts';

@Injectable()
export class MonitoringApi {
  constructor(handlers: Handlers, monitoring: Monitoring) {
    handlers.add({
      'GET /v1/operations/tenants': ({ query }) => monitoring.tenants(query),
      'GET /v1/operations/calls': () => monitoring.calls(),
      'GET /v1/operations/workers': () => monitoring.workers(),
      'POST /v1/operations/workers/:id/drain': ({ by, id }) => monitoring.drain(by, id),
      'GET /v1/operations/queue': () => monitoring.queue(),
    });
  }
}
