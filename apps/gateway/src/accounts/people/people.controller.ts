import { ChangePerson, pageOf, PageQuery, Person } from '@berth/contracts';
import { Body, Controller, Delete, Get, Param, Patch, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Operation } from '../../core/operation.ts';
import type { Actor } from '../../core/principal.ts';
import { Who } from '../../core/request-parts.ts';
import { People } from './people.service.ts';

@ApiTags('People')
@Controller('v1/people')
export class PeopleController {
  constructor(private readonly people: People) {}

  @Get()
  @Operation('List everyone who has an account', { permission: 'operator', reply: pageOf(Person) })
  list(@Query({ schema: PageQuery }) query: PageQuery) {
    return this.people.list(query);
  }

  @Patch(':id')
  @Operation('Make a person an operator, or no longer one', { permission: 'operator', reply: Person })
  change(@Who() by: Actor, @Param('id') id: string, @Body({ schema: ChangePerson }) body: ChangePerson) {
    return this.people.change(by, id, body);
  }

  @Delete(':id')
  @Operation('Delete an account', { permission: 'operator' })
  delete(@Who() by: Actor, @Param('id') id: string) {
    return this.people.delete(by, id);
  }
}
