import type { Command } from 'commander';

export function complianceCommands(_program: Command): void {}
