import { Injectable } from '@nestjs/common';
import { Handlers } from '../core/handlers.ts';
import { AccessReview } from './access-review.ts';

@Injectable()
export class AccessApi {
  constructor(handlers: Handlers, review: AccessReview) {
    handlers.add({
      'GET /v1/projects/:pid/servers/:slug/access': ({ project, slug }) => review.ofServer(project, slug),
      'GET /v1/tenants/:tid/members/:id/servers': ({ tid, id, query }) => review.ofMember(tid, id, query),
      'GET /v1/me/servers': ({ by, query }) => review.offeredTo(by, query),
    });
  }
}
