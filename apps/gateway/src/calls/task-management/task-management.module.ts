import { Module } from '@nestjs/common';
import { SecretsModule } from '../../accounts/secrets/secrets.module.ts';
import { ServersModule } from '../../servers/servers.module.ts';
import { CallsModule } from '../calls.module.ts';
import { TasksModule } from '../tasks/tasks.module.ts';
import { TaskSearch } from './task-search.ts';
import { TasksApi } from './tasks.api.ts';
import { Tasks } from './tasks.service.ts';
import { StoredCalls } from './stored-calls.ts';

@Module({
  imports: [SecretsModule, CallsModule, TasksModule, ServersModule],
  providers: [Tasks, StoredCalls, TaskSearch, TasksApi],
  exports: [StoredCalls],
})
export class TaskManagementModule {}
