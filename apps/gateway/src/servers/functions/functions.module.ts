import { Module } from '@nestjs/common';
import { SecretsModule } from '../../accounts/secrets/secrets.module.ts';
import { ServersModule } from '../servers.module.ts';
import { FunctionsController } from './functions.controller.ts';
import { Functions } from './functions.service.ts';

/** Stored functions. */
@Module({
  imports: [SecretsModule, ServersModule],
  controllers: [FunctionsController],
  providers: [Functions],
  exports: [Functions],
})
export class FunctionsModule {}
