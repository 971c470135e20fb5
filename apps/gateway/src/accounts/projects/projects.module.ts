import { Module } from '@nestjs/common';
import { Projects } from './projects.service.ts';
import { Revisions } from './revisions.ts';

@Module({
  providers: [Projects, Revisions],
  exports: [Projects, Revisions],
})
export class ProjectsModule {}
