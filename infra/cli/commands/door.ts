import type { Command } from 'commander';

export function doorCommands(_program: Command): void {}
