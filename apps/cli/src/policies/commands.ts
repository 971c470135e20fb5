import type { BerthCommand } from '../berth-command.ts';

const FILE = 'JSON, which may have comments; - reads standard input';
const REPLACE = 'also remove the keys that the file leaves out';

export function addPolicyCommands(program: BerthCommand): void {
  const policy = program
    .subcommand('policy', "Show and change a server's rules on tools")
    .examples(
      'berth policy get billing --json > policy.json',
      'berth policy try billing policy.json',
      'berth policy set billing policy.json',
      'berth policy preset billing ask-before-destructive',
    );
  const ofServer = (name: string, description: string, isDefault = false) =>
    policy.subcommand(name, description, { isDefault }).inProject().argument('<server>', "a server's slug");
  const work = () => import('./policy.ts');

  ofServer('get', 'Show the policy (the default)', true).runs(async () => (await work()).getPolicy);
  ofServer('set', 'Replace the keys of the policy that a file has')
    .argument('<file>', FILE)
    .option('--replace', REPLACE)
    .runs(async () => (await work()).setPolicy);
  ofServer('try', 'Show what `set` would change, and what that would have done to the recorded calls')
    .argument('<file>', FILE)
    .option('--replace', REPLACE)
    .runs(async () => (await work()).tryPolicy);
  policy
    .subcommand('presets', 'List the ready-made rules')
    .withJson()
    .runs(async () => (await work()).listPresets);
  ofServer('preset', 'Add a ready-made rule')
    .argument('<preset>', 'as `berth policy presets` lists it')
    .option('--labels', 'also give the tools their suggested labels')
    .option('--dry-run', 'only try it on the recorded calls')
    .runs(async () => (await work()).addPreset);
  ofServer('proposal', 'Show, accept or dismiss the policy that an agent proposed')
    .exclusive('--accept <digest>', 'save it; the digest is shown with it', 'dismiss')
    .option('--dismiss', 'throw it away')
    .runs(async () => (await import('./proposal.ts')).proposal);
}
