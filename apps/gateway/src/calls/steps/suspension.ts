import { Injectable } from '@nestjs/common';
import { suspended } from '../../core/permission-checks.ts';
import type { LiveServer } from '../../servers/live-server.ts';
import type { Step } from '../call.ts';

@Injectable()
export class Suspension implements Step {
  appliesTo = ({ tenant }: LiveServer) => tenant.suspended;

  run(): never {
    throw suspended();
  }
}
