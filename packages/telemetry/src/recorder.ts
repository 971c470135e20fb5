import { SLOW_MS } from '@berth/contracts';
import { isEntryRow, isTraceRow, type Row, toRows } from './entries/trace-rows.ts';
import type { LiveSpan, SpanListener } from './live-span.ts';
import { type Group, isRequest, toGroups } from './span-groups.ts';

const GATHER_MS = 100;
/** The longer wait after a large batch, since a statement costs as much as a hundred rows. */
const BUSY_GATHER_MS = 400;
const BUSY_ROWS = 100;
/** Spans are converted to rows this many at a time, so that the event loop is not blocked for long. */
const CONVERT_BATCH = 64;
const RETRY_MS = 1000;
const BATCH_BYTES = 4 * 1024 * 1024;
/** The assumed size of an entry without spans. */
const ENTRY_BYTES = 400;

const weightOf = (row: Row) => row.spans.length || ENTRY_BYTES;
const sizeOf = (rows: Row[]) => rows.reduce((bytes, row) => bytes + weightOf(row), 0);
const isRoutine = (row: Row) => isEntryRow(row) && row.status === 'ok' && row.durationMs < SLOW_MS;

/** SQLSTATE classes 22, 23 and 54 blame the data, so the same rows would be refused again. */
const isDataError = (error: unknown) => /^(22|23|54)...$/.test(String((error as { code?: unknown }).code));

export interface RecorderOptions {
  write(rows: Row[]): Promise<void>;
  /** Called for every group, whether or not it is stored. */
  count?: (group: Group) => void;
  /** True for spans that are not to be stored. */
  absorbs?: (group: Group) => boolean;
  onError(error: unknown): void;
  /** How much may wait for a slow or absent database. */
  backlogBytes?: number;
}

/**
 * Writes ended spans in batches. A failure to record never fails a request. Under overload routine traces
 * are dropped first, so that recording never holds up a call.
 */
export class Recorder implements SpanListener {
  stored = 0;
  dropped = 0;
  readonly #ended: LiveSpan[] = [];
  #backlog: Row[] = [];
  #timer: NodeJS.Timeout | undefined;
  #writing: Promise<void> | undefined;
  #retryAt = 0;
  /** How many rows the latest flush asked for, and are still to be written. */
  #due = 0;
  #gatherMs = GATHER_MS;
  #closed = false;

  constructor(private readonly options: RecorderOptions) {}

  onEnd(span: LiveSpan): void {
    if (this.#closed) return;
    // After a request, which ends last, so that its spans stay together.
    if (this.#ended.push(span) >= CONVERT_BATCH && isRequest(span.data)) this.#convert();
    this.#flushSoon();
  }

  forceFlush(): Promise<void> {
    this.#gather();
    this.#due = this.#backlog.length;
    return (this.#writing ??= this.#writeBacklog().finally(() => (this.#writing = undefined)));
  }

  async shutdown(): Promise<void> {
    this.#closed = true;
    await this.#writing;
    await this.forceFlush();
    this.dropped += this.#backlog.splice(0).filter(isTraceRow).length;
  }

  #flushSoon(): void {
    if (this.#closed) return;
    this.#timer ??= setTimeout(() => {
      if (performance.now() >= this.#retryAt) return void this.forceFlush();
      // While a retry is awaited, spans still move to the backlog, because only the backlog is bounded.
      this.#gather();
      this.#flushSoon();
    }, this.#gatherMs);
  }

  #gather(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#convert();
    this.#gatherMs = this.#backlog.length >= BUSY_ROWS ? BUSY_GATHER_MS : GATHER_MS;
    this.#shed();
  }

  #convert(): void {
    for (const group of toGroups(this.#ended.splice(0))) {
      this.options.count?.(group);
      if (this.options.absorbs?.(group)) continue;
      for (const row of toRows(group)) this.#backlog.push(row);
    }
  }

  /** Quick successes go first; the rest goes, newest first, only if that is not enough. */
  #shed(): void {
    let excess = sizeOf(this.#backlog) - (this.options.backlogBytes ?? 64 * 1024 * 1024);
    for (const mayDrop of [isRoutine, () => true]) {
      if (excess <= 0) return;
      const keep = (row: Row) => {
        if (excess <= 0 || !mayDrop(row)) return true;
        excess -= weightOf(row);
        if (isTraceRow(row)) this.dropped++;
        return false;
      };
      this.#backlog = this.#backlog.reverse().filter(keep).reverse();
    }
  }

  async #writeBacklog(): Promise<void> {
    // Rows that are made meanwhile wait for their own flush.
    while (this.#backlog.length > 0 && this.#due > 0) {
      let bytes = 0;
      const last = this.#backlog.findIndex((row) => (bytes += weightOf(row)) > BATCH_BYTES);
      const batch = this.#backlog.splice(0, last === -1 ? Infinity : last + 1);
      this.#due -= batch.length;
      try {
        await this.#write(batch);
      } catch (error) {
        this.options.onError(error);
        this.#backlog = batch.concat(this.#backlog);
        this.#retryAt = performance.now() + RETRY_MS;
        return this.#flushSoon();
      }
    }
  }

  /** Halves a refused batch until the row to blame is alone, so that it holds up no other. */
  async #write(rows: Row[]): Promise<void> {
    try {
      await this.options.write(rows);
      this.stored += rows.filter(isTraceRow).length;
    } catch (error) {
      if (!isDataError(error)) throw error;
      if (rows.length > 1) {
        await this.#write(rows.slice(0, rows.length >> 1));
        await this.#write(rows.slice(rows.length >> 1));
      } else {
        this.options.onError(error);
        this.dropped += rows.filter(isTraceRow).length;
      }
    }
  }
}
