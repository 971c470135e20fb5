import type {
  BuiltCode,
  DeployServer,
  Manifest,
  RuntimeName,
  ServerSettings,
  Upload,
} from '@berth/contracts';
import type { z } from 'zod';
import type { Backend } from '../calls/call.ts';
import type { OwnedProject } from '../core/owned-project.ts';
import type { Actor } from '../core/principal.ts';
import type { LiveServer } from '../servers/live-server.ts';
import type { StoredUpload } from '../servers/sources.ts';

/** What is known about a version before it is built. */
export interface VersionPlan {
  project: OwnedProject;
  versionId: string;
  slug: string;
  vars: Record<string, string>;
  settings: ServerSettings;
  byAgent: boolean;
  /** The deployer, whose credentials are used to read a server that needs any. */
  by: Actor;
}

/** A version that has been built, and is not stored yet. */
export interface Draft extends Omit<VersionPlan, 'by'> {
  manifest: Manifest;
  build: BuiltCode;
  /** The source, which its author can read back. */
  upload: StoredUpload;
  /** The servers that it passes calls on to. */
  members?: LiveServer['members'];
}

/** What a server can be made from. It runs in a sandbox, unless it has members to pass its calls on to. */
export interface Kind<Source = unknown> {
  /** Stored with each version, so it cannot change. */
  readonly name: string;
  /** The field of a deploy that asks for this kind, and its schema. */
  readonly field: string;
  readonly source: z.ZodType<Source>;
  readonly backend: Backend;
  /** For a kind that runs a program that the tenant chose: the runtime to use. */
  runtimeFor?(request: DeployServer): RuntimeName;
  /** For a kind that completes its own settings, before anything else reads them. */
  prepare?(by: Actor, project: OwnedProject, request: DeployServer): Promise<DeployServer>;
  build(source: Source, plan: VersionPlan, request: DeployServer): Promise<Draft>;
  /** For a kind that can be edited in place: the fields of a deploy that has these files in place of a version's own. */
  fromFiles?(upload: Upload, settings: ServerSettings): object;
  /** For a kind whose drafts have `members`: the server as it is with their live versions, which are given by slug. */
  withMembers?(server: LiveServer, members: Map<string, LiveServer>): LiveServer;
  /** For a kind whose definitions can change without a deploy, and so are pinned. */
  readonly pinning?: {
    /** Reads the server's current definitions. */
    read(plan: VersionPlan): Promise<Manifest>;
    /** Turns the definitions that a sandbox has reported into the manifest that a version would have. */
    asServed(offer: Manifest): Manifest;
    /** A version that serves this manifest. */
    pin(plan: VersionPlan, manifest: Manifest): Promise<Draft>;
  };
}
