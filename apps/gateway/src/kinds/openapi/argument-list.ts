import type { JsonObject } from '@berth/contracts';
import { argumentName, UniqueNames } from './names.ts';
import { LONGEST_NOTE, noted } from './schema-keywords.ts';
import { shortened } from './values.ts';

export class ArgumentList {
  readonly properties = new Map<string, JsonObject>();
  readonly required: string[] = [];
  readonly #names = new UniqueNames();

  /** A name that is taken gets its location as a prefix. A renamed argument's description gives the original name. */
  add(name: string, where: string, given: JsonObject, isRequired: boolean, description?: string): string {
    const plain = argumentName(name);
    const argument = this.#names.take(plain, `${where}_${plain}`);
    const schema = description ? { ...given, description: shortened(description, LONGEST_NOTE) } : given;
    const isRenamed = argument !== name && where !== 'request';
    this.properties.set(
      argument,
      isRenamed ? noted(schema, `(Sent as "${shortened(name, 200)}" in the ${where}.)`) : schema,
    );
    if (isRequired) this.required.push(argument);
    return argument;
  }
}
