import { isDeepStrictEqual } from 'node:util';
import type { DeployReport, InputCheck, Manifest, Misfit, Refusal, WorkerLink } from '@berth/contracts';
import type { Telemetry } from '@berth/telemetry';
import { Inject, Injectable } from '@nestjs/common';
import { TELEMETRY, WORKER } from '../../core/dependencies.ts';
import type { OwnedProject } from '../../core/owned-project.ts';

const CALLS_A_TOOL = 200;
const MOST_TOOLS = 50;
const MOST_CHARACTERS = 4 * 1024 * 1024;
const EXAMPLES = 3;
const MOST_REFUSALS = 50;

interface Sample extends InputCheck {
  tool: string;
  traceIds: string[];
}

function sentence(tool: string, { keyword, path }: Misfit, count: number, of: number): string {
  const calls = `${count} of the last ${of} ${of === 1 ? 'call' : 'calls'}`;
  const does = (verb: string) => (count === 1 ? `${verb}s` : verb);
  if (keyword === 'gone') return `\`${tool}\` is gone: ${calls} would fail`;
  if (keyword === 'required') return `\`${tool}\` now needs \`${path}\`: ${calls} ${does('lack')} it`;
  if (keyword === 'false') return `\`${tool}\` no longer takes \`${path}\`: ${calls} ${does('send')} it`;
  return `\`${tool}\` is stricter about ${path ? `\`${path}\`` : 'its input'} (${keyword}): ${calls} would be refused`;
}

function refusalsIn({ tool, traceIds }: Sample, misfits: Misfit[][]): Refusal[] {
  const causes = new Map<string, { misfit: Misfit; calls: Set<number> }>();
  for (const [index, own] of misfits.entries()) {
    for (const misfit of own) {
      const key = `${misfit.keyword} ${misfit.path}`;
      causes.set(key, { misfit, calls: (causes.get(key)?.calls ?? new Set<number>()).add(index) });
    }
  }
  return Array.from(causes.values(), ({ misfit, calls }) => ({
    tool,
    message: sentence(tool, misfit, calls.size, misfits.length),
    count: calls.size,
    of: misfits.length,
    trace_ids: [...calls].slice(0, EXAMPLES).flatMap((index) => traceIds[index] ?? []),
  }));
}

/** Undefined for an input that was cut short, or not captured. */
function inputIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/**
 * Finds the recent calls that a new version's schemas would refuse. No handler runs. The check runs in a
 * sandbox, because a schema's patterns and references can take any amount of time.
 */
@Injectable()
export class RecordedCalls {
  constructor(
    @Inject(TELEMETRY) private readonly telemetry: Telemetry,
    @Inject(WORKER) private readonly worker: WorkerLink,
  ) {}

  async against(
    project: OwnedProject,
    server: { slug: string; createdAt: Date },
    before: Manifest,
    after: Manifest,
  ): Promise<DeployReport['calls']> {
    const schemas = new Map(after.tools.map(({ name, inputSchema }) => [name, inputSchema]));
    const changed = before.tools.filter(
      ({ name, inputSchema }) => !isDeepStrictEqual(inputSchema, schemas.get(name)),
    );
    const report: DeployReport['calls'] = { checked: 0, refused: 0, unchecked: 0, refusals: [] };
    if (changed.length === 0) return report;

    await this.telemetry.flushTallies();
    const { tools: called } = await this.telemetry.charts.ofProject(project.id, {
      range: '30d',
      server: server.slug,
    });
    const busiest = called
      .flatMap(({ tool }) => changed.find(({ name }) => name === tool) ?? [])
      .slice(0, MOST_TOOLS);
    const samples: Sample[] = [];
    let room = MOST_CHARACTERS;
    for (const { name: tool, inputSchema } of busiest) {
      const sample: Sample = {
        tool,
        before: inputSchema,
        after: schemas.get(tool),
        inputs: [],
        traceIds: [],
      };
      const filters = {
        server: server.slug,
        tool,
        since: server.createdAt.toISOString(),
        limit: CALLS_A_TOOL,
      };
      const calls = await this.telemetry.traces.toolCalls(project.id, filters);
      const texts = await this.telemetry.traces.inputsOf(project.id, calls);
      for (const [index, { traceId }] of calls.entries()) {
        const text = texts[index] ?? '';
        const input = (room -= text.length) > 0 ? inputIn(text) : undefined;
        if (input === undefined) report.unchecked++;
        else {
          sample.inputs.push(input);
          sample.traceIds.push(traceId);
        }
      }
      if (sample.inputs.length > 0) samples.push(sample);
      if (room <= 0) break;
    }
    if (samples.length === 0) return report;

    const verdicts = await this.worker.checkInputs({
      tenantId: project.tenantId,
      projectId: project.id,
      checks: samples,
    });
    for (const [index, sample] of samples.entries()) {
      const misfits = verdicts[index];
      report[misfits ? 'checked' : 'unchecked'] += sample.inputs.length;
      report.refused += misfits?.filter(({ length }) => length > 0).length ?? 0;
      report.refusals.push(...refusalsIn(sample, misfits ?? []));
    }
    return { ...report, refusals: report.refusals.sort((a, b) => b.count - a.count).slice(0, MOST_REFUSALS) };
  }
}
