import { replaceBuiltins } from '../node/builtins.ts';
import { currentRecording } from '../recording.ts';
import { offerAuthInfo } from './auth-info.ts';
import { captureConsole } from './console.ts';
import { tagFetch } from './fetch.ts';
import { multiplexTimers } from './timers.ts';
import { compileWasmInPlace } from './webassembly.ts';

/** Prepares the globals that tenant code will see. */
export function installGlobals(): void {
  captureConsole();
  tagFetch();
  offerAuthInfo();
  multiplexTimers();
  compileWasmInPlace();
  replaceBuiltins();
  addEventListener('unhandledrejection', ({ reason }) => currentRecording().exception(reason));
}
