import type { JsonObject } from './host.ts';

export interface Issue {
  readonly message: string;
  readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[] | undefined;
}

export type Parsed =
  | { readonly value: unknown; readonly issues?: undefined }
  | { readonly issues: readonly Issue[] };

export interface ConverterOptions {
  target: string;
  libraryOptions?: JsonObject;
}

export type Converter = (options: ConverterOptions) => JsonObject;

/** The part of Standard Schema that the kit uses. A server brings its own zod, so the kit imports none. */
export interface Schema {
  readonly '~standard': {
    readonly validate: (value: unknown) => Parsed | Promise<Parsed>;
    readonly vendor?: string;
    readonly jsonSchema?: { readonly input: Converter; readonly output: Converter };
    readonly types?: { readonly input: unknown; readonly output: unknown } | undefined;
  };
}

export type OutputOf<S extends Schema> = NonNullable<S['~standard']['types']>['output'];

const MOST_ISSUES = 20;

/** Names each field, so that a model can correct its call. */
export function describeIssues(issues: readonly Issue[]): string {
  const lines = issues.slice(0, MOST_ISSUES).map(({ path = [], message }) => {
    const field = path.map((step) => String(typeof step === 'object' ? step.key : step)).join('.');
    return field ? `${field}: ${message}` : message;
  });
  if (issues.length > MOST_ISSUES) lines.push(`and ${issues.length - MOST_ISSUES} more`);
  return lines.join('; ');
}
