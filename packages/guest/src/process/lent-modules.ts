import { registerHooks } from 'node:module';
import { MODULES } from '@berth/contracts/wire-names';

const KIT = /^@(berth|rudderjs|gemstack)\/mcp(\/testing)?$/;

/** Gives the server what an isolate is given. Both lie beside this guest. */
export function lendModules(): void {
  registerHooks({
    resolve(specifier, context, next) {
      // Servers register in the kit's module state, so there must be one kit: ours.
      if (KIT.test(specifier)) return { url: new URL(MODULES.kit, import.meta.url).href, shortCircuit: true };
      try {
        return next(specifier, context);
      } catch (error) {
        // Rudder's apps import this for their decorators. The kit needs none of it.
        if (specifier === 'reflect-metadata') return { url: 'data:text/javascript,', shortCircuit: true };
        if (!/^zod(\/|$)/.test(specifier)) throw error;
        return next(specifier, { ...context, parentURL: import.meta.url });
      }
    },
  });
}
