import { OPERATIONS, type Route } from '@berth/contracts';
import { Handlers } from '../src/core/handlers.ts';
import { operationTools } from '../src/edge/management/operation-tools.ts';

const withTool = (route: Route) =>
  OPERATIONS.filter((operation) => operation.route === route).map((operation) => ({
    ...operation,
    tool: { name: 'toy', description: '', effect: 'changes' as const },
  }));

test.each<Route>(['POST /v1/tenants/:tid/suspend', 'GET /v1/tenants/:tid/quotas', 'GET /v1/people'])(
  'a tool for %s, which is outside any project, stops the start',
  (route) => {
    expect(() => operationTools(new Handlers(), withTool(route))).toThrow('needs :pid');
  },
);

test("a tool takes its operation's permission", () => {
  const [tool] = operationTools(new Handlers(), withTool('POST /v1/projects/:pid/servers/:slug/pause'));
  expect(tool).toMatchObject({ permission: 'operator', inProject: true });
});
