/** A server of our own, which runs one caller's script. Each call of its tool is a turn. */
import type { ScriptInput } from '@berth/contracts';
import { McpResponse, McpServer, McpTool } from '@berth/mcp';
import { z } from 'zod';
import { RunningScript } from './running-script.ts';

const script = new RunningScript();
/** The script is not left the real one. */
const { setTimeout: later } = globalThis;

class TurnTool extends McpTool {
  schema() {
    return z.object({ input: z.any() });
  }

  async handle({ input }: { input: ScriptInput }) {
    if ('start' in input) await script.start(input.start);
    else script.answer(input.id, input.result);
    await new Promise((resolve) => later(resolve));
    return McpResponse.text(JSON.stringify(script.takeTurn()));
  }
}

export default class ScriptRunner extends McpServer {
  protected override tools = [TurnTool];
}
