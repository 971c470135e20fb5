import { Problem } from '@berth/contracts';
import { applyDecorators, HttpCode } from '@nestjs/common';
import { RouteConfig } from '@nestjs/platform-fastify';
import { ApiBearerAuth, ApiExtension, ApiOperation, ApiResponse } from '@nestjs/swagger';
import type { z } from 'zod';

const NEEDS = {
  probe: 'Needs no token.',
  self: 'Checks its callers itself.',
  public: 'Needs no token.',
  token: 'Any token or login will do.',
  person: 'Needs a person who is signed in, in a browser or with `berth login`.',
  read: 'Needs the `read` scope.',
  manage: 'Needs the `manage` scope.',
  'secrets:write': 'Needs the `secrets:write` scope, which `manage` does not include.',
  owner: "Needs one of the tenant's owners, or an operator.",
  operator: "Needs an operator, or the operator's token.",
};
export type Permission = keyof typeof NEEDS;

declare module 'fastify' {
  interface FastifyContextConfig {
    permission?: Permission;
    /** The body holds source files, and may be as large as they are allowed to be. */
    upload?: boolean;
  }
}

interface OperationOptions {
  permission: Permission;
  reply?: z.ZodType;
  status?: number;
  upload?: boolean;
}

/** Declares who may use a route and what it answers, for both the permission check and the OpenAPI document. */
export function Operation(summary: string, { permission, reply, status, upload }: OperationOptions) {
  status ??= reply ? 200 : 204;
  return applyDecorators(
    RouteConfig({ permission, upload }),
    HttpCode(status),
    ApiOperation({ summary, description: NEEDS[permission] }),
    ApiResponse({ status, description: 'Done', ...(reply && { standardSchema: reply }) }),
    ApiResponse({ status: 'default', description: 'A problem document', standardSchema: Problem }),
    ApiExtension('x-permission', permission),
    ...(['probe', 'self', 'public'].includes(permission) ? [] : [ApiBearerAuth()]),
  );
}
