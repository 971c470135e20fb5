import { Module } from '@nestjs/common';
import { QuotasModule } from '../../accounts/quotas/quotas.module.ts';
import { SecretsModule } from '../../accounts/secrets/secrets.module.ts';
import { FunctionCalls } from './function-calls.ts';
import { FunctionLimiter } from './function-limiter.ts';

@Module({
  imports: [QuotasModule, SecretsModule],
  providers: [FunctionCalls, FunctionLimiter],
  exports: [FunctionCalls],
})
export class FunctionCallsModule {}
