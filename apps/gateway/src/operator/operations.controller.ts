import { CallInFlight, pageOf, QueueHealth, RangeQuery, TenantLoad, Worker } from '@berth/contracts';
import { Controller, Get, Param, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Operation } from '../core/operation.ts';
import type { Actor } from '../core/principal.ts';
import { Who } from '../core/request-parts.ts';
import { Operations } from './operations.service.ts';

@ApiTags('Operations')
@Controller('v1/operations')
export class OperationsController {
  constructor(private readonly operations: Operations) {}

  @Get('tenants')
  @Operation('Rank tenants by their calls, with errors and latency', {
    permission: 'operator',
    reply: pageOf(TenantLoad),
  })
  tenants(@Query({ schema: RangeQuery }) query: RangeQuery) {
    return this.operations.tenants(query);
  }

  @Get('calls')
  @Operation("List every tenant's longest-running requests", {
    permission: 'operator',
    reply: pageOf(CallInFlight),
  })
  calls() {
    return this.operations.calls();
  }

  @Get('workers')
  @Operation('List workers with their sandboxes', { permission: 'operator', reply: pageOf(Worker) })
  workers() {
    return this.operations.workers();
  }

  @Post('workers/:id/drain')
  @Operation('Have a worker finish what it has, and take no more until it is restarted', {
    permission: 'operator',
  })
  drain(@Who() by: Actor, @Param('id') id: string) {
    return this.operations.drain(by, id);
  }

  @Get('queue')
  @Operation('Count tasks by their state', { permission: 'operator', reply: QueueHealth })
  queue() {
    return this.operations.queue();
  }
}
