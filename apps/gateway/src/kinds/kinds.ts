import { type DeployServer, invalid, unavailable } from '@berth/contracts';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { ModuleRef } from '@nestjs/core';
import { Backends } from '../calls/backends.ts';
import { LiveServers } from '../servers/live-servers.ts';
import { CodeKind } from './code/code-kind.ts';
import { ComposedKind } from './composed/composed-kind.ts';
import type { Kind } from './kind.ts';
import { OpenApiKind } from './openapi/openapi-kind.ts';
import { PackageKind } from './package/package-kind.ts';
import { RemoteKind } from './remote/remote-kind.ts';

/** The table of kinds. */
export const KINDS = [CodeKind, PackageKind, OpenApiKind, ComposedKind, RemoteKind];

@Injectable()
export class Kinds implements OnModuleInit {
  #all: Kind[] = [];

  constructor(
    private readonly moduleRef: ModuleRef,
    private readonly backends: Backends,
    private readonly live: LiveServers,
  ) {}

  onModuleInit(): void {
    this.#all = KINDS.map((type) => this.moduleRef.get<Kind>(type));
    for (const { name, backend } of this.#all) this.backends.register(name, backend);
    this.live.withMembers = (server, members) => this.of(server).withMembers?.(server, members) ?? server;
  }

  of({ kind: name }: { kind: string }): Kind {
    const kind = this.#all.find((each) => each.name === name);
    if (kind) return kind;
    throw unavailable('This version was deployed by a newer Berth. Upgrade this gateway.');
  }

  askedFor(request: DeployServer): Kind {
    const [kind, other] = this.#all.filter(({ field }) => request[field] !== undefined);
    if (kind && !other) return kind;
    throw invalid(`Give exactly one of ${this.#all.map(({ field }) => field).join(', ')}.`);
  }
}
