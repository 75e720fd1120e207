import type { Command } from 'commander';

export function goingLiveCommands(_program: Command): void {}
