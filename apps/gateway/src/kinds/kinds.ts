import { DeployServer, invalid, OPERATIONS, unavailable } from '@berth/contracts';
import { objectOf } from '@berth/exact-json';
import type { z } from 'zod';
import { CodeKind } from './code/code-kind.ts';
import { ComposedKind } from './composed/composed-kind.ts';
import type { Kind } from './kind.ts';
import { OpenApiKind } from './openapi/openapi-kind.ts';
import { PackageKind } from './package/package-kind.ts';
import { RemoteKind } from './remote/remote-kind.ts';

export const KINDS = [CodeKind, PackageKind, OpenApiKind, ComposedKind, RemoteKind];

export class Kinds {
  /** The body of a deploy. It has every kind's field, even one that the clients' schema lacks. */
  readonly deployBody: z.ZodType<DeployServer>;
  /** The management API as the gateway serves it: with that body. */
  readonly operations: typeof OPERATIONS;

  constructor(private readonly all: Kind[]) {
    const added = all.filter(({ field }) => !(field in DeployServer.shape));
    const fields: object = Object.fromEntries(added.map(({ field, source }) => [field, source.optional()]));
    const body = (this.deployBody = DeployServer.extend<{}>(fields));
    this.operations = OPERATIONS.map((each) => (each.body === DeployServer ? { ...each, body } : each));
  }

  of({ kind: name }: { kind: string }): Kind {
    const kind = this.all.find((each) => each.name === name);
    if (kind) return kind;
    throw unavailable('This version was deployed by a newer Berth. Upgrade this gateway.');
  }

  askedFor(request: DeployServer): Kind {
    const [kind, other] = this.all.filter(({ field }) => objectOf(request)[field] !== undefined);
    if (kind && !other) return kind;
    throw invalid(`Give exactly one of ${this.all.map(({ field }) => field).join(', ')}.`);
  }
}
