import { Sealing, SecretName, type Settings } from '@berth/contracts';
import { Inject, Injectable } from '@nestjs/common';
import { z } from 'zod';
import { SecretList } from '../../../accounts/secrets/secret-list.ts';
import { sealingOf } from '../../../accounts/secrets/secrets.service.ts';
import { SETTINGS } from '../../../core/dependencies.ts';
import { projectTool, type ToolGroup } from '../tool.ts';

const RequestSecret = z.strictObject(
  {
    name: SecretName.describe('Such as STRIPE_API_KEY'),
    note: z.string().max(1000).optional().describe('What it is for, and where the person can find it'),
    ...Sealing.shape,
  },
  {
    error: (issue) =>
      issue.code === 'unrecognized_keys' && issue.keys.includes('value')
        ? 'No tool takes a value. Call this again without it, and give the person the link.'
        : undefined,
  },
);

/** No tool here sets or returns a secret's value. */
@Injectable()
export class SecretTools implements ToolGroup {
  readonly tools;

  constructor(@Inject(SETTINGS) { publicUrl }: Settings, lists: SecretList) {
    this.tools = [
      projectTool({
        name: 'list_secrets',
        description:
          "Lists the names of the project's secrets, shared ones too; no tool shows a value. Call it before you write code, and use the names as env.NAME. One with available: false does not reach your code. One with `hosts` is sealed: its placeholder works only in the named header or parameter, to those hosts. If a name is missing, deploy anyway, use request_secret, and check here once the person says that it is set. Do not poll.",
        effect: 'reads',
        input: z.strictObject({}),
        run: (_input, { by, project }) => lists.ofProject({ ...by, login: undefined }, project),
      }),
      projectTool({
        name: 'request_secret',
        description:
          "Returns a link at which a signed-in person types a secret's value, so that it never passes through you. Never ask for a value in the conversation. Propose `hosts`, the API hosts that the code sends it to: the secret is then sealed, and no code can read it or send it elsewhere. Leave `hosts` out only if code must compute with the value, as for a signature or a database password.",
        effect: 'reads',
        input: RequestSecret,
        run: async ({ name, note, ...proposal }, { project }) => {
          const { hosts, header, parameter } = sealingOf(proposal);
          const fields = Object.entries({ name, note, hosts: hosts.join(), header, parameter });
          const query = new URLSearchParams(
            fields.filter((field): field is [string, string] => Boolean(field[1])),
          );
          return {
            url: `${publicUrl}/console/projects/${project.id}/secrets/new?${query.toString()}`,
            name,
            hosts,
            next: 'Give the person this link, and wait until they say that it is done. Then call list_secrets once. No redeploy is needed.',
          };
        },
      }),
    ];
  }
}
