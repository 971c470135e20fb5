import { readConfig, UnreadableFile } from '@berth/importer';
import { join as shellJoin } from 'shlex';
import { CliError } from '../errors.ts';
import { isFile } from '../project/entry.ts';
import { readTextFile } from '../text-file.ts';

const OPENAPI = /(^|[{,])\s*["']?(openapi|swagger)["']?\s*:\s*["']?\d/m;
/** `berth export` writes every section, and no OpenAPI document has this one. */
const PROJECT_FILE = /^(connections| {2}"connections"):/m;
const CLIENT_ROOT = /\b(mcpServers|mcp_servers)\b/;

function listsServers(text: string): boolean {
  try {
    readConfig(text);
    return true;
  } catch (error) {
    if (!(error instanceof UnreadableFile)) throw error;
    return CLIENT_ROOT.test(text);
  }
}

/** Such a file would be uploaded as an OpenAPI document or a program, with its keys. */
export function refuseOtherFiles(path: string): void {
  const text = isFile(path) && /\.(json[c5]?|ya?ml|toml)$/i.test(path) && readTextFile(path);
  if (text && PROJECT_FILE.test(text) && !/^ {0,2}"?(openapi|swagger)"?:/m.test(text))
    throw new CliError(`${path} describes a whole project. Run: ${shellJoin(['berth', 'apply', path])}`);
  if (!text || OPENAPI.test(text) || !listsServers(text)) return;
  throw new CliError(`${path} lists MCP servers. To host them, run: ${shellJoin(['berth', 'import', path])}`);
}
