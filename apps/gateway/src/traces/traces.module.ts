import { Module } from '@nestjs/common';
import { ProjectsModule } from '../accounts/projects/projects.module.ts';
import { SecretsModule } from '../accounts/secrets/secrets.module.ts';
import { TasksModule } from '../calls/tasks/tasks.module.ts';
import { Exceptions } from './exceptions.service.ts';
import { Recordings } from './recordings.service.ts';
import { TracesController } from './traces.controller.ts';
import { Traces } from './traces.service.ts';

/** Reads what has been recorded of calls. */
@Module({
  imports: [ProjectsModule, SecretsModule, TasksModule],
  controllers: [TracesController],
  providers: [Exceptions, Recordings, Traces],
  exports: [Exceptions, Recordings, Traces],
})
export class TracesModule {}
