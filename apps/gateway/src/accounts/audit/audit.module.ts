import { Module } from '@nestjs/common';
import { AuditReader } from './audit-reader.ts';
import { AuditController } from './audit.controller.ts';

/** Reads the audit log. */
@Module({
  controllers: [AuditController],
  providers: [AuditReader],
})
export class AuditModule {}
