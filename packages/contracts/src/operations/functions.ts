import { pageOf } from '../api/common.ts';
import { DeployedFunction, DeployFunction, FunctionSource, HostedFunction } from '../api/functions.ts';
import { HeldSecret } from '../api/secrets.ts';
import { operations, paged } from './operation.ts';

export const FUNCTIONS = operations({
  'GET /v1/projects/:pid/functions': {
    id: 'functions_list',
    summary: 'List functions',
    permission: 'read',
    ...paged(HostedFunction),
    tool: {
      name: 'list_functions',
      description:
        "Lists the project's functions: each one's URLs, its key's id, the ids of all the keys that it has had (pass them to get_logs), the call limits in force and today's calls.",
      effect: 'reads',
    },
  },
  'POST /v1/projects/:pid/functions': {
    id: 'functions_deploy',
    summary: 'Create a function, or replace it and its key',
    permission: 'manage',
    body: DeployFunction,
    reply: DeployedFunction,
    status: 201,
    upload: true,
    tool: {
      name: 'deploy_function',
      description: [
        'Creates an HTTP function, or replaces the one with this slug along with its vars. outbound_hosts and rate_limit stay as they are unless you give them; null lifts them. Anyone on the web can call it. Berth gives it a new key each time, as env.BERTH_SECRET_KEY, which nobody is shown. The resource berth://guide has examples.',
        'Secrets: call list_secrets before you write code, and read each as env.NAME. Never put a key in code or vars. If a name is missing, deploy all the same, then use request_secret and ask the person; it will reach the function with no redeploy.',
        'rate_limit: leave it out unless you were asked to change it. But if the function calls a paid API, ask the owner how many calls a day they will pay for, and set per_function_per_day to that.',
        'CORS: write none. Berth answers preflights itself, allowing GET, POST, PATCH and DELETE with the headers authorization, x-session, content-type and idempotency-key; pages can use no others. A response without Access-Control-Allow-Origin is opened to every origin. Set that header yourself to allow only one.',
        'If many visitors read the same costly result, store it in a table. When it is stale, take a lease with a conditional UPDATE, and recompute only if row_count is 1. Read it back by its id, never as the latest row, which someone else may have added.',
      ].join('\n\n'),
      effect: 'destroys',
    },
  },
  'GET /v1/projects/:pid/functions/:slug': {
    id: 'functions_get',
    summary: 'Get a function',
    permission: 'read',
    reply: HostedFunction,
  },
  'GET /v1/projects/:pid/functions/:slug/source': {
    id: 'functions_source',
    summary: "Get a function's code, vars and settings",
    permission: 'manage',
    reply: FunctionSource,
  },
  'DELETE /v1/projects/:pid/functions/:slug': {
    id: 'functions_delete',
    summary: 'Delete a function and its keys; safe to repeat',
    permission: 'manage',
    tool: {
      name: 'delete_function',
      description:
        'Deletes a function and every key that it has had. From the reply on, its URLs answer 404, and the slug is free. Secrets and tables stay. Safe to repeat.',
      effect: 'destroys',
      isRepeatable: true,
    },
  },
  'POST /v1/projects/:pid/functions/:slug/rotate-secret': {
    id: 'functions_rotate',
    summary: 'Give a function a new key, and end the old one',
    permission: 'manage',
    reply: HostedFunction,
    tool: {
      name: 'rotate_function_secret',
      description:
        "Gives a function a new key, and returns its id. The old key stops working at once, also for running calls. It does not touch the project's secrets.",
      effect: 'changes',
    },
  },
  'GET /v1/projects/:pid/functions/:slug/secrets': {
    id: 'functions_heldSecrets',
    summary: 'Ask its worker which secrets a function has',
    permission: 'read',
    reply: pageOf(HeldSecret),
    tool: {
      name: 'list_function_secrets',
      description:
        "Asks a function's worker for the names of the secrets that it really holds. `residue` marks a deleted one that a finishing sandbox still has. Use it when a function acts as if a secret were missing.",
      effect: 'reads',
    },
  },
});
