import { Module } from '@nestjs/common';
import { PeopleModule } from '../people/people.module.ts';
import { InvitationsController } from './invitations.controller.ts';
import { Invitations } from './invitations.service.ts';
import { MembersController } from './members.controller.ts';
import { Members } from './members.service.ts';

/** People's roles in tenants, and invitations. */
@Module({
  imports: [PeopleModule],
  controllers: [InvitationsController, MembersController],
  providers: [Invitations, Members],
  exports: [Invitations, Members],
})
export class MembersModule {}
