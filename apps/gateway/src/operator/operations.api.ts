import { Injectable } from '@nestjs/common';
import { Handlers } from '../core/handlers.ts';
import { Operations } from './operations.service.ts';

@Injectable()
export class OperationsApi {
  constructor(handlers: Handlers, operations: Operations) {
    handlers.add({
      'GET /v1/operations/tenants': ({ query }) => operations.tenants(query),
      'GET /v1/operations/calls': () => operations.calls(),
      'GET /v1/operations/workers': () => operations.workers(),
      'POST /v1/operations/workers/:id/drain': ({ by, id }) => operations.drain(by, id),
      'GET /v1/operations/queue': () => operations.queue(),
    });
  }
}
