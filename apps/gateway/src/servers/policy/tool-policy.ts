import {
  type Caller,
  type FilterStage,
  isJsonObject,
  type JsonObject,
  type Policy,
  type Rule,
} from '@berth/contracts';
import type { LiveServer } from '../live-server.ts';
import { plainName } from '../plain-name.ts';
import { RuleSet } from './rule-set.ts';
import { shapesOf } from './tool-shapes.ts';

/** One policy that applies to a tool, with the tool's name in that policy. */
interface Layer {
  slug: string;
  policy: Policy;
  name: string;
  /** The name that conditions see. It does not change when a member's policy renames the tool. */
  stableName: string;
}

export const isFor = ({ tools }: Pick<Rule, 'tools'>, name: string) => !tools || tools.includes(name);

/** With the defaults that MCP gives them, so that a tool which says nothing counts as dangerous. */
export function hintsOf(definition: JsonObject | undefined) {
  const given = isJsonObject(definition?.annotations) ? definition.annotations : {};
  const readOnlyHint = given.readOnlyHint === true;
  return {
    ...given,
    readOnlyHint,
    destructiveHint: given.destructiveHint === true || (!readOnlyHint && given.destructiveHint !== false),
    idempotentHint: given.idempotentHint === true,
    openWorldHint: given.openWorldHint !== false,
  };
}

/** The composed server's first, if the call came through one. */
function layersOf(server: LiveServer, own: string): Layer[] {
  const { slug, policy, within } = server;
  const layer = { slug, policy, name: own, stableName: own };
  if (!within) return [layer];
  const name = plainName(within.prefix + (shapesOf(server).shownName(own) ?? own));
  return [{ ...within, name, stableName: plainName(within.prefix + own) }, layer];
}

const saysAnything = ({ tools, rules, filters }: Policy) => (tools ?? rules ?? filters) !== undefined;

/** Whether any policy has tool settings, rules or filters here. A composed server's policy is applied at its members. */
export const hasToolPolicies = ({ policy, within, members }: LiveServer) =>
  !members && (saysAnything(policy) || (within !== undefined && saysAnything(within.policy)));

/** Whether a call of the tool may need approval. */
export const mayAsk = (server: LiveServer, own: string) =>
  hasToolPolicies(server) &&
  layersOf(server, own).some(({ policy, name }) =>
    policy.rules?.some((rule) => rule.then === 'approve' && isFor(rule, name)),
  );

export class ToolPolicy {
  readonly fixed: JsonObject | undefined;
  readonly labels: string[];
  /** The slugs of functions, in the order in which they run. */
  readonly filters: Record<FilterStage, string[]>;
  readonly #layers: Layer[];
  #rules: RuleSet[] | undefined;

  constructor(
    server: LiveServer,
    readonly name: string,
    readonly definition: JsonObject | undefined,
  ) {
    this.#layers = layersOf(server, name);
    const settings = this.#layers.flatMap((layer) => shapesOf(layer).settings.get(layer.name) ?? []);
    const fixed = settings.flatMap((each) => Object.entries(each.fixed ?? {}));
    this.fixed = fixed.length > 0 ? Object.fromEntries(fixed) : undefined;
    this.labels = [...new Set(settings.flatMap(({ labels = [] }) => labels))];
    const filtersOf = (stage: FilterStage, layers: Layer[]) =>
      layers.flatMap(({ policy: { filters = [] }, name: known }) =>
        filters
          .filter((each) => isFor(each, known) && (each.on?.includes(stage) ?? true))
          .map((each) => each.function),
      );
    this.filters = {
      arguments: filtersOf('arguments', this.#layers),
      result: filtersOf('result', this.#layers.toReversed()),
    };
  }

  /** One for each policy that has a rule which can match this tool. */
  get rules(): RuleSet[] {
    return (this.#rules ??= this.#layers
      .map(({ slug, policy, name, stableName }) => {
        const rules = (policy.rules ?? []).map((rule, index) => ({
          ...rule,
          name: rule.name ?? `rule ${index + 1}`,
        }));
        const tool = { name: stableName, annotations: hintsOf(this.definition), labels: this.labels };
        return new RuleSet(
          slug,
          rules.filter((rule) => isFor(rule, name)),
          tool,
        );
      })
      .filter(({ isEmpty }) => !isEmpty));
  }

  isOfferedTo(caller: Caller): boolean {
    return this.#layers.every((layer) => shapesOf(layer).shownName(layer.name, caller) !== undefined);
  }
}

const known = new WeakMap<LiveServer, Map<string, ToolPolicy>>();

/** `listed` is the running server's definition of a tool that the manifest lacks. */
export function toolPolicyOf(server: LiveServer, own: string, listed?: JsonObject): ToolPolicy {
  const definition = server.tools.get(own)?.definition;
  if (!definition) return new ToolPolicy(server, own, listed);
  let tools = known.get(server);
  if (!tools) known.set(server, (tools = new Map()));
  let policy = tools.get(own);
  if (!policy) tools.set(own, (policy = new ToolPolicy(server, own, definition)));
  return policy;
}
