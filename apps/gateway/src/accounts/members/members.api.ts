import { Injectable } from '@nestjs/common';
import { Handlers } from '../../core/handlers.ts';
import { Members } from './members.service.ts';

@Injectable()
export class MembersApi {
  constructor(handlers: Handlers, members: Members) {
    handlers.add({
      'GET /v1/tenants/:tid/members': ({ tid, query }) => members.list(tid, query),
      'PATCH /v1/tenants/:tid/members/:id': ({ by, tid, id, body }) => members.change(by, tid, id, body),
      'DELETE /v1/tenants/:tid/members/:id': ({ by, tid, id }) => members.remove(by, tid, id),
      'GET /v1/tenants/:tid/join-rule': ({ tid }) => members.joinRule(tid),
      'PUT /v1/tenants/:tid/join-rule': ({ by, tid, body }) => members.setJoinRule(by, tid, body),
    });
  }
}
