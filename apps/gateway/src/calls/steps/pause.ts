import { Injectable } from '@nestjs/common';
import { serverPaused } from '../../core/errors.ts';
import type { LiveServer } from '../../servers/live-server.ts';
import type { Call, Step } from '../call.ts';

@Injectable()
export class Pause implements Step {
  appliesTo = ({ paused }: LiveServer) => paused;

  run({ server }: Call): never {
    throw serverPaused(server.slug);
  }
}
