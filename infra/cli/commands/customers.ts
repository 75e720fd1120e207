import type { Command } from 'commander';

export function customerCommands(_program: Command): void {}
