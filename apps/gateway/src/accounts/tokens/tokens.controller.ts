import { CreatedToken, CreateToken, pageOf, PageQuery, Token } from '@berth/contracts';
import { Body, Controller, Delete, Get, Param, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Operation } from '../../core/operation.ts';
import type { OwnedProject } from '../../core/owned-project.ts';
import type { Actor, Principal } from '../../core/principal.ts';
import { InProject, Who } from '../../core/request-parts.ts';
import { Tokens } from './tokens.service.ts';

@ApiTags('Tokens')
@Controller('v1/projects/:pid/tokens')
export class TokensController {
  constructor(private readonly tokens: Tokens) {}

  @Post()
  @Operation('Create a token', { permission: 'manage', reply: CreatedToken, status: 201 })
  create(
    @Who() by: Actor,
    @InProject() project: OwnedProject,
    @Body({ schema: CreateToken }) body: CreateToken,
  ) {
    return this.tokens.create(by, project, body);
  }

  @Get()
  @Operation('List tokens, newest first', { permission: 'read', reply: pageOf(Token) })
  list(
    @Who() reader: Principal,
    @InProject() project: OwnedProject,
    @Query({ schema: PageQuery }) query: PageQuery,
  ) {
    return this.tokens.list(reader, project, query);
  }

  @Delete(':id')
  @Operation('Revoke a token', { permission: 'manage' })
  revoke(@Who() by: Actor, @InProject() project: OwnedProject, @Param('id') id: string) {
    return this.tokens.revoke(by, project, id);
  }
}
