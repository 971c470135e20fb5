import { Module } from '@nestjs/common';
import { SecretsModule } from '../accounts/secrets/secrets.module.ts';
import { Statements } from './statements.ts';
import { TablesApi } from './tables.api.ts';
import { Tables } from './tables.service.ts';

@Module({
  imports: [SecretsModule],
  providers: [Statements, Tables, TablesApi],
  exports: [Tables],
})
export class TablesModule {}
