import type { Command } from 'commander';

export function evalCommands(_program: Command): void {}
