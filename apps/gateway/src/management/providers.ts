import { Agents } from './agents.ts';
import { CallReports } from './call-reports.ts';
import { ManagementServer } from './management-server.ts';
import { FunctionTools } from './tools/functions.ts';
import { ProjectTools } from './tools/projects.ts';
import { SecretTools } from './tools/secrets.ts';
import { ServerTools } from './tools/servers.ts';
import { WatchingTools } from './tools/watching.ts';

export const MANAGEMENT_SERVER = [
  ManagementServer,
  Agents,
  CallReports,
  FunctionTools,
  ProjectTools,
  SecretTools,
  ServerTools,
  WatchingTools,
];
