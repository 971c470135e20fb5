import { z } from 'zod';
import { Approval, ApprovalDetail, ApprovalQuery, ApprovalDecision } from '../api/approvals.ts';
import { pageOf } from '../api/common.ts';
import { Policy, PolicyProposal, PolicyTool, PolicyTrial } from '../api/policy.ts';
import { operations, paged } from './operation.ts';

export const POLICIES = operations({
  'GET /v1/projects/:pid/servers/:slug/policy': {
    id: 'policies_get',
    summary: "Get a server's policy",
    permission: 'read',
    reply: Policy,
  },
  'PUT /v1/projects/:pid/servers/:slug/policy': {
    id: 'policies_set',
    summary: "Replace a server's policy. An agent's token can only tighten it",
    permission: 'manage',
    body: Policy,
    reply: Policy,
  },
  'PATCH /v1/projects/:pid/servers/:slug/policy': {
    id: 'policies_edit',
    summary: 'Save only the parts of a policy that you changed, unless someone else has changed them too',
    permission: 'manage',
    body: z.strictObject({
      from: Policy.describe('As you read it'),
      to: Policy.describe('As you want it'),
    }),
    reply: Policy,
  },
  'GET /v1/projects/:pid/servers/:slug/policy/tools': {
    id: 'policies_tools',
    summary: "List the tools that a server's policy can name",
    permission: 'read',
    reply: pageOf(PolicyTool),
  },
  'POST /v1/projects/:pid/servers/:slug/policy/try': {
    id: 'policies_try',
    summary: 'See what a policy would have done to the recorded calls. Nothing is saved',
    permission: 'manage',
    body: Policy,
    reply: PolicyTrial,
  },
  'GET /v1/projects/:pid/servers/:slug/policy/proposal': {
    id: 'policies_getProposal',
    summary: 'Get the policy that waits for a person to save it',
    permission: 'read',
    reply: z.object({ proposal: PolicyProposal.nullable() }),
  },
  'PUT /v1/projects/:pid/servers/:slug/policy/proposal': {
    id: 'policies_propose',
    summary: 'Propose a policy, in place of any earlier proposal',
    permission: 'manage',
    body: Policy,
    reply: PolicyTrial,
  },
  'DELETE /v1/projects/:pid/servers/:slug/policy/proposal': {
    id: 'policies_dismissProposal',
    summary: 'Dismiss the proposal',
    permission: 'manage',
  },
  'GET /v1/me/approvals': {
    id: 'approvals_mine',
    summary: 'List the waiting calls that you can decide on, in all projects, newest first',
    permission: 'token',
    ...paged(Approval),
  },
  'GET /v1/projects/:pid/approvals': {
    id: 'approvals_list',
    summary: 'List approvals, newest first. Without `read`, only those that you made or may decide',
    permission: 'token',
    query: ApprovalQuery,
    reply: pageOf(Approval),
  },
  'GET /v1/projects/:pid/approvals/:id': {
    id: 'approvals_get',
    summary: "Get an approval, with its arguments and its caller's recent calls",
    permission: 'token',
    reply: ApprovalDetail,
  },
  'POST /v1/projects/:pid/approvals/:id/approve': {
    id: 'approvals_approve',
    summary: 'Let a waiting call run. Only an approver who is signed in can, or the operator',
    permission: 'token',
    body: ApprovalDecision,
    reply: ApprovalDetail,
  },
  'POST /v1/projects/:pid/approvals/:id/deny': {
    id: 'approvals_deny',
    summary: 'Refuse a waiting call. Only an approver who is signed in can, or the operator',
    permission: 'token',
    body: ApprovalDecision,
    reply: ApprovalDetail,
  },
});
