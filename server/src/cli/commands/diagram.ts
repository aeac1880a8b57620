import type { Command } from 'commander';

export const addDiagramCommand: (program: Command) => void = () => undefined;
