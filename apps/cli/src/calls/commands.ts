import type { BerthCommand } from '../berth-command.ts';

export function addCallCommand(program: BerthCommand): void {
  program
    .command('call')
    .summary('Call a tool')
    .description('Call a tool, showing its progress. Exits with 1 if the result is an error.')
    .argument('<server>', "a deployed server's slug, or a URL")
    .argument('<tool>', "the tool's name")
    .argument('[input...]', 'a JSON object, name=value pairs, or - for JSON on standard input')
    .repeatable('-H, --header <"Name: value">', 'send this HTTP header')
    .repeatable(
      '--answer <answer>',
      "for the tool's questions, in order: name=value, a JSON object, accept, decline or cancel",
    )
    .repeatable('--root <folder>', 'for a tool that asks for roots')
    .inProject()
    .examples(
      'berth call weather current-weather city=Lisbon',
      `berth call weather forecast '{"city": "Oslo", "days": 3}' --json`,
      'berth call weather forecast - < input.json',
      'berth call trips book city=Oslo --answer name=Ada --answer seats=2',
    )
    .runs(async () => (await import('./call.ts')).call);
}
