/** The floor: JSON in and JSON out, with nothing checked. */
import { createServer } from 'node:http';

createServer((request, response) => {
  let body = '';
  request.setEncoding('utf8').on('data', (chunk: string) => (body += chunk));
  request.on('end', () => {
    const { id, params } = JSON.parse(body) as { id: number; params: { arguments: { text: string } } };
    const result = { content: [{ type: 'text', text: params.arguments.text }] };
    response
      .setHeader('content-type', 'application/json')
      .end(JSON.stringify({ jsonrpc: '2.0', id, result }));
  });
}).listen(Number(process.argv[2]), '127.0.0.1');
