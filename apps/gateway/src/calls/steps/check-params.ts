import { isJsonObject } from '@berth/contracts';
import { Injectable } from '@nestjs/common';
import type { Call, Next, Step } from '../call.ts';
import { isListMethod } from '../lists.ts';
import { invalidParams, type Outcome, unknownMethod } from '../server-call.ts';

/** The methods that a backend is invoked for, each with its required parameter. */
const SUBJECTS = new Map([
  ['tools/call', 'name'],
  ['prompts/get', 'name'],
  ['resources/read', 'uri'],
  ['completion/complete', 'ref'],
]);

/** Rejects unknown methods and malformed parameters, so that later steps can trust them. */
@Injectable()
export class CheckParams implements Step {
  run(call: Call, next: Next): Outcome | Promise<Outcome> {
    const { method, params } = call.request;
    const subject = SUBJECTS.get(method);
    if (!subject) return call.handler || isListMethod(method) ? next(call) : unknownMethod(method);
    if (!(subject === 'ref' ? isJsonObject(params.ref) : typeof params[subject] === 'string'))
      return invalidParams(`${method} needs params.${subject}.`);
    return isJsonObject(params.arguments ?? {})
      ? next(call)
      : invalidParams('params.arguments must be an object.');
  }
}
