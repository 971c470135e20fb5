import type { Operations, ParameterOf, Route, SchemaOf } from '@berth/contracts';
import { Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import type { z } from 'zod';
import type { OwnedProject } from './owned-project.ts';
import type { Actor, Origin, SignedIn } from './principal.ts';

/** On a `public` route, the caller may or may not be known. */
type Who<Permission> = Permission extends 'person'
  ? SignedIn
  : Permission extends 'public'
    ? Actor | undefined
    : Actor;

/** A request that has passed its guard, with its input parsed. */
type Checked<R extends Route> = Record<ParameterOf<R>, string> & {
  by: Who<Operations[R]['permission']>;
  origin: Origin;
  project: 'pid' extends ParameterOf<R> ? OwnedProject : undefined;
  body: z.output<SchemaOf<R, 'body'>>;
  query: z.output<SchemaOf<R, 'query'>>;
  /** For a `slow` operation. The caller may not be listening. */
  progress: (line: string) => void;
  /** Undefined when the operation is called as an MCP tool. */
  reply: Operations[R] extends { tool: object } ? FastifyReply | undefined : FastifyReply;
};

type Result<R extends Route> = Operations[R] extends { reply: z.ZodType }
  ? z.output<SchemaOf<R, 'reply'>>
  : unknown;

type Handler<R extends Route> = (request: Checked<R>) => Result<R> | Promise<Result<R>>;

/** What carries out each operation of the management API. Features add theirs, and REST and MCP both call them. */
@Injectable()
export class Handlers {
  readonly #all: { [R in Route]?: Handler<R> } = {};

  add(handlers: { [R in Route]?: Handler<R> }): void {
    Object.assign(this.#all, handlers);
  }

  of(route: Route): (request: object) => unknown {
    const handler = this.#all[route];
    if (!handler) throw new Error(`The operation ${route} has no handler.`);
    return handler as (request: object) => unknown;
  }
}
