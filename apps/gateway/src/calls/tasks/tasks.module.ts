import { Module } from '@nestjs/common';
import { TaskCalls } from './task-calls.ts';
import { TaskEndings } from './task-endings.ts';
import { TaskFeeds } from './task-feeds.ts';
import { TaskHolds } from './task-holds.ts';
import { TaskRecords } from './task-records.ts';

/** Stores long calls, and watches them for their clients. */
@Module({
  providers: [TaskCalls, TaskEndings, TaskFeeds, TaskHolds, TaskRecords],
  exports: [TaskCalls, TaskEndings, TaskFeeds, TaskHolds, TaskRecords],
})
export class TasksModule {}
