import { sampleSite } from '#eval/testing/sample-site.ts';
import { FakeMailServer } from '#infra/fakes/mail.ts';
import { FakeSlack } from '#infra/fakes/slack.ts';
import { FakeTwilio } from '#infra/fakes/twilio.ts';
import { FakeVapi } from '#infra/fakes/vapi.ts';
import type { SiteContent } from '#infra/world/site-content.ts';
import { FakeDiscord } from '../fakes/discord.ts';
import { FakeGoogle } from '../fakes/google.ts';
import { FakePushService } from '../fakes/push-service.ts';
import { FakeWebhookReceiver } from '../fakes/webhook-receiver.ts';

export const CREWS = ['North', 'South', 'West'];
/** Visits are listed six months ahead, and the first is at most 50 days away. */
export const STANDING = { repeat: 'every_4_weeks', leastVisits: 5 };
export const FIRST_NAME = 'Sophie';
export const SERVICES = [
  { name: 'Design call', duration: '30m', repeats: [STANDING.repeat] },
  { name: 'Estimate', duration: '1h', buffer: '15m', repeats: [STANDING.repeat] },
];
export const SITE_OF = { reception: 'greenscape', door: 'office' };

export interface Vendors {
  Vapi: FakeVapi;
  Google: FakeGoogle;
  Slack: FakeSlack;
  Twilio: FakeTwilio;
  Discord: FakeDiscord;
  Webhooks: FakeWebhookReceiver;
  Mail: FakeMailServer;
  Push: FakePushService;
}

export async function startVendors(): Promise<Vendors> {
  const Google = await new FakeGoogle().start();
  Google.pageSize = 250;
  for (const crew of CREWS) Google.calendar(crew);
  return {
    Vapi: await new FakeVapi().start(),
    Google,
    Slack: await new FakeSlack().start(),
    Twilio: await new FakeTwilio().start(),
    Discord: await new FakeDiscord().start(),
    Webhooks: await new FakeWebhookReceiver().start(),
    Mail: await new FakeMailServer().start(),
    Push: await new FakePushService().start(),
  };
}

/** The two sample sites, using every vendor. */
export function sitesUsing(vendors: Vendors, secret: string): Record<string, SiteContent> {
  const common = {
    // With no API key there is no poller, which would fetch a lost report again and so hide the loss.
    vapi: { api_url: vendors.Vapi.url },
    slack: vendors.Slack.settings(),
    discord: vendors.Discord.settings(),
    webhooks: { crm: vendors.Webhooks.settings() },
  };
  const crews = CREWS.map((name) => ({ name, calendar: name }));
  return {
    [SITE_OF.reception]: sampleSite('greenscape', {
      ...common,
      google: vendors.Google.settings(),
      twilio: vendors.Twilio.settings(),
      email: vendors.Mail.settings(),
      owner_notices: { email: 'owner@example.com', bookings: true },
      // So that texts go out at whatever hour the run is made.
      texts: { quiet_hours: '04:00-04:01' },
      reception: {
        secret,
        assistant_name: FIRST_NAME,
        crews,
        services: SERVICES,
        hours: { 'mon-sun': '06:00-22:00' },
        closed: [],
      },
    }),
    [SITE_OF.door]: sampleSite('office', {
      ...common,
      door: { secret, approval_seconds: 6, misses_per_hour: 100_000 },
    }),
  };
}
