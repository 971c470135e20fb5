import { Module } from '@nestjs/common';
import { SecretsModule } from '../accounts/secrets/secrets.module.ts';
import { Statements } from './statements.ts';
import { TablesController } from './tables.controller.ts';
import { Tables } from './tables.service.ts';

/** Projects' SQL tables. */
@Module({
  imports: [SecretsModule],
  controllers: [TablesController],
  providers: [Statements, Tables],
  exports: [Tables],
})
export class TablesModule {}
