import type { Caller, CatalogueTool, JsonObject } from '@berth/contracts';
import { isVisibleTo } from '../../calls/apps.ts';
import { viewOf } from '../../calls/tool-view.ts';
import { summaryOf } from '../../servers/catalogue/descriptions.ts';
import { type LiveServer, toolShownAs } from '../../servers/live-server.ts';
import { shapesOf } from '../../servers/policy/tool-shapes.ts';
import { hasScopes, usableMembers } from '../../servers/who-may-use.ts';

/** Whether the server's code may hide some of its manifest's tools from a caller. */
const decidesInCode = ({ manifest }: LiveServer) => manifest.dynamic_lists || manifest.middleware;

/** The servers that would run this caller's calls. */
export const runningFor = (server: LiveServer, caller: Caller) =>
  server.members ? usableMembers(server, caller) : [server];

export const toolsVary = (server: LiveServer, caller: Caller) =>
  runningFor(server, caller).some(decidesInCode);

/** The tools that one server offers, under its policy's names. */
export type ToolSource = (server: LiveServer) => JsonObject[];

/** The tools that are known without running the server's code. */
export const recordedFor =
  (caller: Caller): ToolSource =>
  (server) =>
    decidesInCode(server) ? [] : shapesOf(server).offered(server.manifest.tools, caller);

/** The tools that a caller can call. A composed server gives its members' tools, even in the modes `search` and `code`. */
export function catalogueTools(server: LiveServer, caller: Caller, source: ToolSource): CatalogueTool[] {
  const callable = (each: LiveServer) =>
    source(each).filter(
      (tool) =>
        isVisibleTo('model', tool) && hasScopes(caller, each, toolShownAs(each, String(tool.name))?.scopes),
    );
  const usable = new Set(usableMembers(server, caller));
  const ofMembers = viewOf(server).members.flatMap((member) =>
    usable.has(member.server) ? member.offered('tools', callable(member.server)) : [],
  );
  const tools = server.members ? shapesOf(server).offered(ofMembers, caller) : callable(server);
  return tools.map(({ name, description }) => ({ name: String(name), description: summaryOf(description) }));
}
