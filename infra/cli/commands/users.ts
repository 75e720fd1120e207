import type { Command } from 'commander';

export function userCommands(_program: Command): void {}
