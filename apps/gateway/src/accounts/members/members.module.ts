import { Module } from '@nestjs/common';
import { PeopleModule } from '../people/people.module.ts';
import { Invitations } from './invitations.service.ts';
import { MembersApi } from './members.api.ts';
import { Members } from './members.service.ts';

/** People's roles in tenants, and invitations. */
@Module({
  imports: [PeopleModule],
  providers: [Invitations, Members, MembersApi],
  exports: [Invitations, Members],
})
export class MembersModule {}
