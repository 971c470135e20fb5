import { type PlanOptions, planImport, type ProjectState, readConfig } from '../src/index.ts';

const NO_PROJECT: ProjectState = {
  servers: [],
  secrets: [],
  connections: [],
  secretsInUse: [],
  mayWriteSecrets: true,
};

export const planOf = (text: string, options: PlanOptions = {}, project: Partial<ProjectState> = {}): any[] =>
  planImport(
    readConfig(text).entries,
    { ...NO_PROJECT, ...project },
    { berthUrl: 'https://berth.example', ...options },
  );

export const fileOf = (mcpServers: object) => JSON.stringify({ mcpServers });

export const itemOf = (entry: object, options?: PlanOptions, project?: Partial<ProjectState>) =>
  planOf(fileOf({ app: entry }), options, project)[0];

/** A command whose words have no spaces. */
export function run(line: string, env?: object) {
  const [command, ...args] = line.split(' ');
  return { command, args, env };
}
