import { Module } from '@nestjs/common';
import { SecretsModule } from '../../accounts/secrets/secrets.module.ts';
import { ServersModule } from '../../servers/servers.module.ts';
import { CallsModule } from '../calls.module.ts';
import { TaskManagementModule } from '../task-management/task-management.module.ts';
import { TasksModule } from '../tasks/tasks.module.ts';
import { ApprovalExpiry } from './approval-expiry.ts';
import { ApprovalReader } from './approval-reader.ts';
import { ApprovalsApi } from './approvals.api.ts';
import { Approvals } from './approvals.service.ts';

@Module({
  imports: [SecretsModule, CallsModule, TaskManagementModule, TasksModule, ServersModule],
  providers: [ApprovalExpiry, ApprovalReader, Approvals, ApprovalsApi],
})
export class ApprovalsModule {}
