import { Module } from '@nestjs/common';
import { ProjectsModule } from '../accounts/projects/projects.module.ts';
import { SecretsModule } from '../accounts/secrets/secrets.module.ts';
import { TasksModule } from '../calls/tasks/tasks.module.ts';
import { Exceptions } from './exceptions.service.ts';
import { Recordings } from './recordings.service.ts';
import { SourceExcerpts } from './source-excerpts.ts';
import { TracesApi } from './traces.api.ts';
import { Traces } from './traces.service.ts';

@Module({
  imports: [ProjectsModule, SecretsModule, TasksModule],
  providers: [Exceptions, Recordings, SourceExcerpts, Traces, TracesApi],
  exports: [Exceptions, Recordings, Traces],
})
export class TracesModule {}
