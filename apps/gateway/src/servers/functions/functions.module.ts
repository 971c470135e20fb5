import { Module } from '@nestjs/common';
import { SecretsModule } from '../../accounts/secrets/secrets.module.ts';
import { ServersModule } from '../servers.module.ts';
import { FunctionsApi } from './functions.api.ts';
import { Functions } from './functions.service.ts';

@Module({
  imports: [SecretsModule, ServersModule],
  providers: [Functions, FunctionsApi],
  exports: [Functions],
})
export class FunctionsModule {}
