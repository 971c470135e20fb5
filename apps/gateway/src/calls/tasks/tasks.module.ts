import { Module } from '@nestjs/common';
import { TaskCalls } from './task-calls.ts';
import { TaskEndings } from './task-endings.ts';
import { TaskFeeds } from './task-feeds.ts';
import { TaskRecords } from './task-records.ts';
import { TaskWaits } from './task-waits.ts';
import { TaskCreation } from './task-creation.ts';
import { SeenLabels } from './seen-labels.ts';
import { ServersModule } from '../../servers/servers.module.ts';

const providers = [TaskCreation, SeenLabels, TaskCalls, TaskEndings, TaskFeeds, TaskWaits, TaskRecords];

@Module({ imports: [ServersModule], providers, exports: providers })
export class TasksModule {}
