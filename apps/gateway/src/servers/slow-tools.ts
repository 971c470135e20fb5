import type { ServerSettings, Settings } from '@berth/contracts';
import { ignoreDeletedOwner, PrismaClient } from '@berth/db';
import type { Telemetry } from '@berth/telemetry';
import { Inject, Injectable } from '@nestjs/common';
import { SETTINGS, TELEMETRY } from '../core/dependencies.ts';
import { type LiveServer, toolsOf } from './live-server.ts';

/** Remembers the direct tools that have run for longer than many clients wait, to suggest `long_running`. */
@Injectable()
export class SlowTools {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly prisma: PrismaClient,
    @Inject(TELEMETRY) private readonly telemetry: Telemetry,
  ) {}

  /** Returns the suggestion, if the call was that slow. */
  note({ id: serverId, tools }: LiveServer, name: string, elapsedMs: number): string | undefined {
    if (elapsedMs < this.settings.limits.slow_call_ms || !tools.has(name)) return undefined;
    const row = { serverId, tool: JSON.stringify(name) };
    const seenAt = new Date();
    this.prisma.slowTool
      .upsert({ where: { serverId_tool: row }, create: { ...row, seenAt }, update: { seenAt } })
      .catch(ignoreDeletedOwner)
      .catch((err: unknown) => this.telemetry.log.warn({ err, serverId }, 'could not note a slow tool'));
    return this.#suggestion(name);
  }

  /** For the slow tools that a new version still does not mark as long-running. */
  async suggestions(
    serverId: string,
    manifest: LiveServer['manifest'],
    settings: ServerSettings,
  ): Promise<string[]> {
    const tools = toolsOf(manifest, settings);
    const rows = await this.prisma.slowTool.findMany({ where: { serverId }, orderBy: { tool: 'asc' } });
    return rows
      .map(({ tool }) => JSON.parse(tool) as string)
      .filter((name) => tools.get(name)?.longRunning === false)
      .map((name) => this.#suggestion(name));
  }

  #suggestion(name: string): string {
    const seconds = this.settings.limits.slow_call_ms / 1000;
    return `The tool "${name}" has run for over ${seconds} s as a direct call, and many clients give up at 60 s. List it in long_running, and it runs as a task.`;
  }
}
