import type { Command } from 'commander';

export function outreachCommands(_program: Command): void {}
