import type { Readable } from 'node:stream';
import type { SpanParent } from './worker-link.ts';

/** The key of a sandbox, as its worker vouches for it. No value stands for it, so none can leak. */
export interface SandboxKey {
  id: string;
  /** A function's key can be rotated. A server's lasts as long as its version, and a trial's as its sandbox. */
  of: 'function' | 'server' | 'trial';
  slug: string;
}

export interface DataRequest {
  projectId: string;
  /** From the sandbox that sent it, if one did. */
  sandbox?: { key: SandboxKey; placeholder: string };
  method: string;
  /** What follows `/data/:pid`. */
  path: string;
  authorization: string | undefined;
  session: string | undefined;
  address: string;
  parent: SpanParent | undefined;
  /** Read once the caller is known. */
  body: Readable;
}

export interface DataAnswer {
  status: number;
  headers: Record<string, string>;
  body: string;
  /** Its code, if it is a problem document. */
  refusal?: string;
}

/** `POST /data/:pid/sql`, which a gateway serves to the world and a worker to its sandboxes. */
export interface DataApi {
  /** Never rejects. */
  answer(request: DataRequest): Promise<DataAnswer>;
}
