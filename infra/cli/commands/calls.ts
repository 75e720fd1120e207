import type { Command } from 'commander';

export function callCommands(_program: Command): void {}
