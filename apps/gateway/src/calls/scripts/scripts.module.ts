import { Module } from '@nestjs/common';
import { ServersModule } from '../../servers/servers.module.ts';
import { CallsModule } from '../calls.module.ts';
import { TaskManagementModule } from '../task-management/task-management.module.ts';
import { TasksModule } from '../tasks/tasks.module.ts';
import { InnerCalls } from './inner-calls.ts';
import { Scripts } from './scripts.ts';

/** Runs the scripts of composed servers in the mode `code`. */
@Module({
  imports: [CallsModule, ServersModule, TaskManagementModule, TasksModule],
  providers: [InnerCalls, Scripts],
  exports: [Scripts],
})
export class ScriptsModule {}
