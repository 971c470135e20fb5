import { Module } from '@nestjs/common';
import { ProjectsModule } from '../projects/projects.module.ts';
import { Scrubbers } from './scrubbers.ts';
import { SecretList } from './secret-list.ts';
import { SecretsApi } from './secrets.api.ts';
import { Secrets } from './secrets.service.ts';

@Module({
  imports: [ProjectsModule],
  providers: [Scrubbers, SecretList, Secrets, SecretsApi],
  exports: [Scrubbers, SecretList],
})
export class SecretsModule {}
