import { join } from 'node:path';
import type { Command } from 'commander';

export function addLspCommand(program: Command): void {
  program
    .command('lsp')
    .description('run the language server, for any editor')
    .option('--stdio', 'talk over standard input and output (the default)')
    .option('--clientProcessId <id>', 'exit when this process does')
    .action(() => {
      // A bundle of its own, which the other commands never pay to load.
      require(join(__dirname, 'server.js'));
    });
}
