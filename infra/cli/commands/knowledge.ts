import type { Command } from 'commander';

export function knowledgeCommands(_program: Command): void {}
