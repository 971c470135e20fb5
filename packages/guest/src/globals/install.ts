import { replaceBuiltins } from '../node/builtins.ts';
import { currentRecording } from '../recording.ts';
import { captureConsole } from './console.ts';
import { tagFetch } from './fetch.ts';
import { multiplexTimers } from './timers.ts';
import { compileWasmInPlace } from './webassembly.ts';

/** Prepares the globals that tenant code will see. */
export function installGlobals(): void {
  captureConsole();
  tagFetch();
  multiplexTimers();
  compileWasmInPlace();
  replaceBuiltins();
  addEventListener('unhandledrejection', ({ reason }) => currentRecording().exception(reason));
}
