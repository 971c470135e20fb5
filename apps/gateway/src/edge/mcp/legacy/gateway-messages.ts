import { randomBytes } from 'node:crypto';
import type { Cluster } from '@berth/cluster';
import { channels, type GatewayMessage } from '@berth/contracts';
import { Inject, Injectable } from '@nestjs/common';
import { CLUSTER } from '../../../core/dependencies.ts';

export const nonce = () => randomBytes(9).toString('base64url');

/** A 2025 client's next POST or GET may reach any gateway. This forwards it to the gateway that runs its call. */
@Injectable()
export class GatewayMessages {
  readonly gatewayId = nonce();

  constructor(@Inject(CLUSTER) private readonly cluster: Cluster) {}

  async listen<T extends GatewayMessage['type']>(
    type: T,
    listener: (message: Extract<GatewayMessage, { type: T }>) => void,
  ): Promise<void> {
    await this.cluster.bus.subscribe(channels.gateway(this.gatewayId), (message) => {
      if (message.type === type) listener(message as Extract<GatewayMessage, { type: T }>);
    });
  }

  send(gatewayId: string, message: GatewayMessage): Promise<void> {
    return this.cluster.bus.publish(channels.gateway(gatewayId), message);
  }
}
