import { Module } from '@nestjs/common';
import { ProjectsModule } from '../../accounts/projects/projects.module.ts';
import { DataEndpoint } from './data-endpoint.ts';

/** The URL of a project's tables. */
@Module({
  imports: [ProjectsModule],
  providers: [DataEndpoint],
})
export class DataEndpointModule {}
