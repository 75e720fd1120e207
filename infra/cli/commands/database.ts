import type { Command } from 'commander';

export function databaseCommands(_program: Command): void {}
