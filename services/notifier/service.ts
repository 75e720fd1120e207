import { discordFeed } from '#libs/contracts/notifier.ts';
import type { Service } from '#libs/service/service.ts';
import { tellDiscord } from './discord/tell.ts';
import { driveRobots } from './robot/drive.ts';
import { chosenSinks } from './sinks.ts';

export function wire(service: Service): void {
  const sinks = chosenSinks(service.runtime.env);
  if (sinks.includes('discord'))
    service.consume(discordFeed, (context, news) => tellDiscord(service.runtime, context, news));
  if (sinks.includes('reachy')) driveRobots(service);
}
