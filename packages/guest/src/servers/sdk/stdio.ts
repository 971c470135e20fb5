import { Readable } from 'node:stream';
import { StringDecoder } from 'node:string_decoder';
import { type Connection, parseMessage } from '@berth/mcp-client';
import { divertOutput } from '../../globals/console.ts';

function connect(stdin: Readable): Connection {
  const connection: Connection = {
    onMessage() {},
    send: async (message) => void stdin.push(`${JSON.stringify(message)}\n`),
  };
  const decoder = new StringDecoder();
  let unfinished = '';
  divertOutput(process.stdout, (chunk) => {
    const lines = decoder.write(chunk).split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? '';
    for (const line of lines) {
      const message = parseMessage(line);
      if (message) connection.onMessage(message);
      else if (line.trim()) console.log('%s', line);
    }
  });
  return connection;
}

/**
 * Gives the process a standard input, and reports when something begins to read it. Working at this
 * level, and not on a transport class, serves every release of either SDK, however it was bundled.
 */
export function offerStdio(onConnect: (connection: Connection) => void): void {
  let stdin: Readable | undefined;
  let connected = false;
  const start = (stream: Readable) => {
    if (!connected) onConnect(connect(stream));
    connected = true;
  };
  const open = () => {
    const stream: Readable = new Readable({
      // A bare `resume()` only keeps a process alive, and would throw away whatever was sent.
      read() {
        if (!stream.readableFlowing) start(stream);
      },
    });
    return stream.on('newListener', (event) => {
      if (event === 'data' || event === 'readable') start(stream);
    });
  };
  Object.defineProperty(process, 'stdin', { configurable: true, get: () => (stdin ??= open()) });
}
