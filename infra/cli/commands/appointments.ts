import type { Command } from 'commander';

export function appointmentCommands(_program: Command): void {}
