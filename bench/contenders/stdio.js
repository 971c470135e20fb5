// JavaScript, so that Node's start does not include stripping types.
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { echoServer } from './echo-server.js';

serveStdio(echoServer);
