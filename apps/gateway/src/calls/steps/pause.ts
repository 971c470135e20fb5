import { BerthError } from '@berth/contracts';
import { Injectable } from '@nestjs/common';
import type { LiveServer } from '../../servers/live-server.ts';
import type { Call, Step } from '../call.ts';

const RETRY_SECONDS = 60;

/** Refuses everything while the operator has paused the server. */
@Injectable()
export class Pause implements Step {
  appliesTo = ({ paused }: LiveServer) => paused;

  run({ server }: Call): never {
    throw new BerthError('server_paused', `Berth's operator has paused the server "${server.slug}".`, {
      retryAfterSeconds: RETRY_SECONDS,
    });
  }
}
