import {
  ATTR,
  type FrameQuery,
  type FrameSource,
  notFound,
  type SourceExcerpt,
  type Span,
} from '@berth/contracts';
import { PrismaClient } from '@berth/db';
import { framesOf } from '@berth/telemetry';
import { Injectable } from '@nestjs/common';
import { Scrubbers } from '../accounts/secrets/scrubbers.ts';
import type { OwnedProject } from '../core/owned-project.ts';
import { sourcesIn } from '../servers/sources.ts';

const LINES_AROUND = 5;
const LINE_CHARACTERS = 300;

interface Run {
  server: string;
  isFunction: boolean;
  version: number;
  at: Date;
}

function requestAbove(from: Span, spans: Span[]): Span | undefined {
  // Visited spans are removed, so that a cycle of parents ends the loop.
  const unvisited = new Map<string | null, Span>(spans.map((span) => [span.id, span]));
  let span: Span | undefined = from;
  while (span && span.attributes[ATTR.role] !== 'request') {
    unvisited.delete(span.id);
    span = unvisited.get(span.parent_id);
  }
  return span;
}

/** Reads the lines of a tenant's code around a line that threw. */
@Injectable()
export class SourceExcerpts {
  constructor(
    private readonly prisma: PrismaClient,
    private readonly scrubbers: Scrubbers,
  ) {}

  /** Only for a line that a stack names: reading the whole source takes the `manage` scope. */
  async ofFrame(
    project: OwnedProject,
    spans: Span[],
    { span: id, file, line }: FrameQuery,
  ): Promise<FrameSource> {
    const span = spans.find((each) => each.id === id);
    const thrown = span?.events.find(
      (event) =>
        event.name === 'exception' &&
        framesOf(event).some((frame) => frame.file === file && frame.line === line),
    );
    const request = span && requestAbove(span, spans);
    if (!thrown || !request) throw notFound('No exception of that span has this line in its stack.');
    const server = request.attributes[ATTR.server] as string;
    const version = request.attributes[ATTR.version] as number;
    const isFunction = request.attributes[ATTR.kind] === 'function';
    const run = {
      server,
      version,
      isFunction,
      at: new Date(Math.ceil(request.start_ms + request.duration_ms)),
    };
    return { server, version, source: await this.around(project, run, file, line) };
  }

  async around(project: OwnedProject, run: Run, file: string, line: number): Promise<SourceExcerpt | null> {
    const upload = line > 0 ? await this.#uploadOf(project.id, run) : undefined;
    const text = upload && (await sourcesIn(upload)).get(file);
    if (!text) return null;
    const secrets = await this.scrubbers.of(project);
    const first_line = Math.max(1, line - LINES_AROUND);
    const lines = text.split(/\r\n?|\n/, line + LINES_AROUND).slice(first_line - 1);
    return { first_line, lines: lines.map((each) => secrets.text(each, LINE_CHARACTERS)) };
  }

  /** A function keeps only its current code. `at` is checked because a reused slug restarts its version numbers. */
  async #uploadOf(projectId: string, { server: slug, isFunction, version, at }: Run) {
    const createdAt = { lte: at };
    const select = { upload: true };
    const found = await (isFunction
      ? this.prisma.hostedFunction.findFirst({ where: { projectId, slug, version, createdAt }, select })
      : this.prisma.bundle.findFirst({
          where: { version: { number: version, createdAt, server: { projectId, slug } } },
          select,
        }));
    return found?.upload;
  }
}
