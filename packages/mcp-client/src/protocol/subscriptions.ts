import type { JsonObject } from '@berth/mcp/runtime';
import { nextTurn } from './host.ts';
import type { Peer } from './peer.ts';

const MOST_URIS = 1000;

/** What the client has asked to hear of, for all of a server's clients at once. Gateways pass each its own part. */
export class Subscriptions {
  readonly #uris = new Set<string>();
  #stopListening: (() => void) | undefined;

  constructor(
    private readonly peer: Peer,
    private readonly capabilities: JsonObject,
  ) {
    if (peer.isModern) this.#listen();
  }

  /** Gateways repeat theirs while anyone listens, so the ones that make room are those that nobody wants. */
  async add(uris: string[]): Promise<void> {
    const added = uris.filter((uri) => !this.#uris.delete(uri));
    for (const uri of uris) this.#uris.add(uri);
    const dropped = [...this.#uris].slice(0, -MOST_URIS);
    for (const uri of dropped) this.#uris.delete(uri);
    if (added.length === 0) return;
    if (this.peer.isModern) {
      this.#listen();
      return await nextTurn();
    }
    await Promise.allSettled([
      ...added.map((uri) => this.peer.request('resources/subscribe', { uri })),
      ...dropped.map((uri) => this.peer.request('resources/unsubscribe', { uri })),
    ]);
  }

  #listen(): void {
    const { tools, prompts, resources } = this.capabilities;
    const notifications = {
      toolsListChanged: Boolean(tools),
      promptsListChanged: Boolean(prompts),
      resourcesListChanged: Boolean(resources),
      resourceSubscriptions: [...this.#uris],
    };
    this.#stopListening?.();
    const until = new Promise<void>((resolve) => (this.#stopListening = resolve));
    // A server need not offer this.
    this.peer.request('subscriptions/listen', { notifications }, { until }).catch(() => {});
  }
}
