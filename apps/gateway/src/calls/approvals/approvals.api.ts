import { Injectable } from '@nestjs/common';
import { Handlers } from '../../core/handlers.ts';
import { ApprovalReader } from './approval-reader.ts';
import { Approvals } from './approvals.service.ts';

@Injectable()
export class ApprovalsApi {
  constructor(handlers: Handlers, reader: ApprovalReader, approvals: Approvals) {
    handlers.add({
      'GET /v1/me/approvals': ({ by, query }) => reader.waitingFor(by, query),
      'GET /v1/projects/:pid/approvals': ({ by, project, query }) => reader.list(by, project, query),
      'GET /v1/projects/:pid/approvals/:id': ({ by, project, id }) => reader.get(by, project, id),
      'POST /v1/projects/:pid/approvals/:id/approve': ({ by, project, id, body }) =>
        approvals.approve(by, project, id, body),
      'POST /v1/projects/:pid/approvals/:id/deny': ({ by, project, id, body }) =>
        approvals.deny(by, project, id, body),
    });
  }
}
