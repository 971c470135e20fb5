import { Injectable } from '@nestjs/common';
import { Handlers } from '../../core/handlers.ts';
import { People } from './people.service.ts';

@Injectable()
export class PeopleApi {
  constructor(handlers: Handlers, people: People) {
    handlers.add({
      'GET /v1/people': ({ query }) => people.list(query),
      'PATCH /v1/people/:id': ({ by, id, body }) => people.change(by, id, body),
      'DELETE /v1/people/:id': ({ by, id }) => people.delete(by, id),
    });
  }
}
