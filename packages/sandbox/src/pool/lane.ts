/** A group of calls that may share a process. Calls in different lanes never do. */
export interface Lane {
  key: string;
  tenantId: string;
  projectId: string;
  serverId: string;
  /** `shared` takes any number of calls, `exclusive` one at a time, and `once` only one. */
  use: 'shared' | 'exclusive' | 'once';
  /** Its module state matters to its server, so it is kept for longer, and is the last to be ended early. */
  stateful: boolean;
  /** Anyone can create any number of these, so they are stopped before the sandboxes of known callers. */
  anonymous?: boolean;
}
