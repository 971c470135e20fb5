import type { Change, Place } from '../../../core/audit-log.ts';
import type { Principal } from '../../../core/principal.ts';

/** What an access token is bound to. */
export interface Resource {
  id: string;
  /** Below the public URL. */
  path: string;
  tenantId: string;
  tenantSlug: string;
  /** The hosted server that it is, whose deletion takes its grants along. */
  serverId: string | null;
  suspended: boolean;
  /** The scopes that the principal has there. */
  held: string[];
  /** Why its policy keeps the principal out. */
  obstacle?: string;
  /** Every grant holds these. */
  required: string[];
  /** No grant holds any but these. */
  grantable: string[];
  place: Place;
  target: Change['target'];
}

/** One type of resource. Its methods are given only paths that `pattern` matches. */
export interface ResourceType {
  pattern: RegExp;
  /** For people. It says only what the path does. */
  nameOf(path: string): string;
  /** Answers alike whether or not the resource exists. */
  metadata(path: string): Promise<{ issuer?: string; scopes: string[] }>;
  /** The tenant whose provider signs a person in, and whose join rule may admit them. */
  tenantAt(path: string): Promise<{ id?: string; slug?: string }>;
  /** What the path may mean, of all that the principal reaches. */
  candidates(path: string, principal: Principal): Promise<Resource[]>;
}

export const MOST_CHOICES = 200;
