import type { Change, Place } from '../../../core/audit-log.ts';
import type { Principal } from '../../../core/principal.ts';

export interface Resource {
  id: string;
  /** Relative to the public URL. */
  path: string;
  tenantId: string;
  tenantSlug: string;
  /** Set for a hosted server. Deleting the server deletes its grants. */
  serverId: string | null;
  suspended: boolean;
  /** The scopes that the principal has there. */
  held: string[];
  /** Why the resource's policy refuses the principal. */
  obstacle?: string;
  /** The scopes that every grant holds. */
  required: string[];
  /** The only scopes that a grant may hold. */
  grantable: string[];
  place: Place;
  target: Change['target'];
}

/** One type of resource. Its methods are given only paths that `pattern` matches. */
export interface ResourceType {
  pattern: RegExp;
  /** A display name. It reveals nothing that the path does not. */
  nameOf(path: string): string;
  /** Answers alike whether or not the resource exists. */
  metadata(path: string): Promise<{ issuer?: string; scopes: string[] }>;
  /** The tenant whose provider signs a person in, and whose join rule may admit them. */
  tenantAt(path: string): Promise<{ id?: string; slug?: string }>;
  /** The resources that the path may mean, among those that the principal can access. */
  candidates(path: string, principal: Principal): Promise<Resource[]>;
}

export const MOST_CHOICES = 200;
