/** Which calls may share a process. */
export interface Lane {
  key: string;
  tenantId: string;
  projectId: string;
  serverId: string;
  /** `shared` takes any number of calls, `exclusive` one at a time, and `once` only one. */
  use: 'shared' | 'exclusive' | 'once';
  /** Its module state matters to its server, so it is kept for longer, and is the last to be ended early. */
  stateful: boolean;
  /** Anyone can make any number of these, so their state gives way before that of known callers. */
  anonymous?: boolean;
}
