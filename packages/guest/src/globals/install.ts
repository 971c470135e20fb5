import { replaceBuiltins } from '../node/builtins.ts';
import { currentRecording, recordBackground, type Recording } from '../recording.ts';
import { captureConsole } from './console.ts';
import { tagFetch } from './fetch.ts';
import { multiplexTimers } from './timers.ts';
import { compileWasmInPlace } from './webassembly.ts';

/** Prepares the globals that tenant code will see. `background` records what belongs to no call. */
export function installGlobals(background: Recording): void {
  recordBackground(background);
  captureConsole();
  tagFetch();
  multiplexTimers();
  compileWasmInPlace();
  replaceBuiltins();
  addEventListener('unhandledrejection', ({ reason }) => currentRecording().exception(reason));
}
