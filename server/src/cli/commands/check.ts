import { Option, type Command } from 'commander';
import { check, type CheckOptions } from '../check/check';
import { FORMAT_NAMES } from '../formats';

export function addCheckCommand(program: Command): void {
  program
    .command('check')
    .description('check cards, traffic and chains')
    .argument('[paths...]', 'files, folders, or - for standard input', ['.'])
    .addOption(new Option('--format <format>', 'how to print the findings').choices(FORMAT_NAMES).default('text'))
    .option('--fix', 'apply the safe fixes')
    .option('--unsafe-fixes', 'with --fix, also apply fixes that change meaning or supply a value')
    .option('--card <file>', 'the card of the agent whose traffic is checked')
    .action(async (paths: string[], options: CheckOptions) => {
      process.exitCode = await check(paths, options);
    });
}
