/** A group of calls that may share a process. Calls in different lanes never do. */
export interface Lane {
  key: string;
  tenantId: string;
  projectId: string;
  serverId: string;
  /** `shared` runs any number of calls at once, `exclusive` one at a time, and `once` a single call. */
  use: 'shared' | 'exclusive' | 'once';
  /** The sandbox holds state that its server needs, so it is kept for longer and evicted last. */
  stateful: boolean;
  /** Anyone can create any number of anonymous lanes, so their sandboxes are evicted before known callers'. */
  anonymous?: boolean;
}
