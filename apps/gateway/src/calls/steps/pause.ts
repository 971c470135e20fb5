import { Injectable } from '@nestjs/common';
import { serverPaused } from '../../core/errors.ts';
import type { LiveServer } from '../../servers/live-server.ts';
import type { Call, Step } from '../call.ts';

/** Refuses everything while the operator has paused the server. */
@Injectable()
export class Pause implements Step {
  appliesTo = ({ paused }: LiveServer) => paused;

  run({ server }: Call): never {
    throw serverPaused(server.slug);
  }
}
