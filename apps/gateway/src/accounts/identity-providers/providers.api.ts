import { Injectable } from '@nestjs/common';
import { Handlers } from '../../core/handlers.ts';
import { Providers } from './providers.service.ts';

@Injectable()
export class ProvidersApi {
  constructor(handlers: Handlers, providers: Providers) {
    handlers.add({
      'GET /v1/provider': () => providers.get(null),
      'PUT /v1/provider': ({ by, body }) => providers.set(by, null, body),
      'DELETE /v1/provider': ({ by }) => providers.delete(by, null),
      'GET /v1/tenants/:tid/provider': ({ tid }) => providers.get(tid),
      'PUT /v1/tenants/:tid/provider': ({ by, tid, body }) => providers.set(by, tid, body),
      'DELETE /v1/tenants/:tid/provider': ({ by, tid }) => providers.delete(by, tid),
    });
  }
}
