import { createParamDecorator } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import type { OwnedProject } from './owned-project.ts';
import type { Actor, Origin } from './principal.ts';

declare module 'fastify' {
  interface FastifyRequest {
    origin?: Origin;
    principal?: Actor;
    project?: OwnedProject;
    /** How many changes had been heard of when it was let in. */
    admittedAt?: number;
  }
}

const fromRequest = (key: 'origin' | 'principal' | 'project') =>
  createParamDecorator((_data: unknown, context) => context.switchToHttp().getRequest<FastifyRequest>()[key]);

/** On a `public` route, undefined unless the caller happens to be known. */
export const Who = fromRequest('principal');
export const From = fromRequest('origin');
/** The project that `:pid` names, once the caller is known to reach it. */
export const InProject = fromRequest('project');
