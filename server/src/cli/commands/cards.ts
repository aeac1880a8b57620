import type { Command } from 'commander';

export const addCardCommands: (program: Command) => void = () => undefined;
