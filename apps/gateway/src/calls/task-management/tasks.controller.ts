import { pageOf, RetryTask, Task, TaskDetail, TaskQuery } from '@berth/contracts';
import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Operation } from '../../core/operation.ts';
import type { OwnedProject } from '../../core/owned-project.ts';
import type { Actor } from '../../core/principal.ts';
import { InProject, Who } from '../../core/request-parts.ts';
import { Tasks } from './tasks.service.ts';

@ApiTags('Tasks')
@Controller('v1/projects/:pid/tasks')
export class TasksController {
  constructor(private readonly tasks: Tasks) {}

  @Get()
  @Operation('List tasks, newest first', { permission: 'read', reply: pageOf(Task) })
  list(@InProject() project: OwnedProject, @Query({ schema: TaskQuery }) query: TaskQuery) {
    return this.tasks.list(project, query);
  }

  @Get(':id')
  @Operation('Get a task, with its input, output and steps', { permission: 'read', reply: TaskDetail })
  get(@InProject() project: OwnedProject, @Param('id') id: string) {
    return this.tasks.get(project, id);
  }

  @Post(':id/cancel')
  @Operation('Cancel a task', { permission: 'manage', reply: TaskDetail })
  cancel(@Who() by: Actor, @InProject() project: OwnedProject, @Param('id') id: string) {
    return this.tasks.cancel(by, project, id);
  }

  @Post(':id/retry')
  @Operation('Run a task that did not succeed again, as a new one', {
    permission: 'manage',
    reply: TaskDetail,
    status: 201,
  })
  retry(
    @Who() by: Actor,
    @InProject() project: OwnedProject,
    @Param('id') id: string,
    @Body({ schema: RetryTask }) body: RetryTask,
  ) {
    return this.tasks.retry(by, project, id, body);
  }
}
