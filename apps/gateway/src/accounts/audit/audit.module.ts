import { Module } from '@nestjs/common';
import { AuditReader } from './audit-reader.ts';
import { AuditApi } from './audit.api.ts';

@Module({
  providers: [AuditApi, AuditReader],
})
export class AuditModule {}
