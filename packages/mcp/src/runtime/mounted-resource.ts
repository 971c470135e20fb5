import { isBody, resourceContents } from '../content.ts';
import type { CompletionRequest } from '../context.ts';
import { nameOf } from '../default-name.ts';
import type { Call, JsonObject } from '../host.ts';
import type { McpResource } from '../resource.ts';
import { pickTraits } from '../traits.ts';
import { describeValue } from '../values.ts';
import { named, type ResourceDefinition } from './definitions.ts';
import { MountedItem } from './mounted-item.ts';
import { missingResource } from './protocol-errors.ts';
import { UriTemplate } from './uri-template.ts';

export const RESOURCE_ANNOTATIONS = ['audience', 'priority', 'lastModified'] as const;

export class MountedResource extends MountedItem<McpResource, ResourceDefinition> {
  readonly key = this.#checkedUri();
  readonly template = this.item.isTemplate() ? new UriTemplate(this.key) : undefined;

  #checkedUri(): string {
    const uri: unknown = this.item.uri?.();
    if (typeof uri === 'string' && uri) return uri;
    throw new TypeError(`${this.className}.uri() must return a URI, not ${describeValue(uri)}.`);
  }

  protected define(): ResourceDefinition {
    const annotations = pickTraits(this.traits, RESOURCE_ANNOTATIONS);
    return {
      [this.template ? 'uriTemplate' : 'uri']: this.key,
      ...named(nameOf(this.item, 'Resource') || this.key, this.item.description()),
      mimeType: this.item.mimeType(),
      ...(annotations && { annotations }),
      ...this.meta,
    };
  }

  async read(uri: string, variables: Record<string, string>, call: Call): Promise<JsonObject> {
    const body = await this.invoke(variables, call);
    if (body === null) throw missingResource(uri);
    if (!isBody(body)) {
      throw new TypeError(
        `${this.className}.handle() returned ${describeValue(body)}. Return a string, bytes, or null for "not found".`,
      );
    }
    return {
      contents: [{ ...resourceContents(uri, body, this.item.mimeType()), ...this.meta }],
      ...this.traits.cache,
    };
  }

  suggest(request: CompletionRequest, call: Call): unknown {
    return this.item.complete ? this.item.complete(request, this.context(call)) : [];
  }
}
