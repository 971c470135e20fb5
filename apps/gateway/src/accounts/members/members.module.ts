import { Module } from '@nestjs/common';
import { PeopleModule } from '../people/people.module.ts';
import { Invitations } from './invitations.service.ts';
import { MembersApi } from './members.api.ts';
import { Members } from './members.service.ts';
import { Groups } from './groups.service.ts';
import { ProjectRoles } from './project-roles.service.ts';

@Module({
  imports: [PeopleModule],
  providers: [Groups, Invitations, Members, MembersApi, ProjectRoles],
  exports: [Invitations, Members],
})
export class MembersModule {}
