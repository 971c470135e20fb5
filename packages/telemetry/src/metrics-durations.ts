/** In seconds: from a warm call to a long one that is held open. */
const BOUNDS = [
  0.001,
  0.0025,
  0.005,
  0.01,
  0.02,
  0.05,
  0.1,
  0.2,
  0.5,
  1,
  2,
  5,
  10,
  30,
  60,
  120,
  300,
  Infinity,
];
const SUM = BOUNDS.length;

/** A Prometheus histogram with one label of fixed values. prom-client's would hash its labels for every call. */
export class Durations {
  readonly #series: Map<string, Float64Array>;

  constructor(
    private readonly name: string,
    private readonly help: string,
    private readonly label: string,
    values: readonly string[],
  ) {
    this.#series = new Map(values.map((value) => [value, new Float64Array(SUM + 1)]));
  }

  /** A value that was not declared counts as `other`, if that was, so that no caller's text becomes a label. */
  observe(value: string, seconds: number): void {
    const series = this.#series.get(value) ?? this.#series.get('other');
    if (!series) return;
    let bucket = 0;
    while (seconds > (BOUNDS[bucket] ?? Infinity)) bucket++;
    series[bucket] = (series[bucket] ?? 0) + 1;
    series[SUM] = (series[SUM] ?? 0) + seconds;
  }

  render(): string {
    const { name } = this;
    const lines = [`# HELP ${name} ${this.help}`, `# TYPE ${name} histogram`];
    for (const [value, series] of this.#series) {
      const label = `${this.label}="${value}"`;
      let count = 0;
      for (const [bucket, bound] of BOUNDS.entries()) {
        count += series[bucket] ?? 0;
        lines.push(`${name}_bucket{${label},le="${bound === Infinity ? '+Inf' : bound}"} ${count}`);
      }
      lines.push(`${name}_sum{${label}} ${series[SUM]}`, `${name}_count{${label}} ${count}`);
    }
    return `${lines.join('\n')}\n`;
  }
}
