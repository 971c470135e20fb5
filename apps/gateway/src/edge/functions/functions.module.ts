import { Module } from '@nestjs/common';
import { FunctionCallsModule } from '../../calls/functions/functions.module.ts';
import { FunctionIngress } from './ingress.ts';

/** Functions' URLs. */
@Module({
  imports: [FunctionCallsModule],
  providers: [FunctionIngress],
})
export class FunctionIngressModule {}
