import type { VNode } from 'preact';
import type { Reception } from '#libs/config/site.ts';
import { dotted, phoneLabel } from '../../../lib/format.ts';
import { FactsCard, ListCard } from '../cards.tsx';
import type { TopicProps } from '../details.ts';
import { ChannelFields } from '../form/channel-fields.tsx';
import { LengthField, Optional, PhoneField, TextField, WordsField } from '../form/fields.tsx';
import { OwnHoursField } from '../form/hours-field.tsx';
import { channelsLabel, lengthLabel } from '../words.ts';

type Team = Reception['teams'][number];

export function Teams({ details }: TopicProps): VNode {
  const { office_phone, reception } = details.understood;
  const { on_call, urgent_sla, hours } = reception;
  const { channels } = details.offers;
  const canPage = channels.includes('sms');
  const describe = ({ handles, phone, sla, notify }: Team): string =>
    dotted(
      handles,
      phone && phoneLabel(phone),
      `Rings back within ${lengthLabel(sla)}`,
      channelsLabel(notify, channels),
    );
  const fields = (): VNode => (
    <>
      <TextField name="name" label="Name" />
      <TextField name="handles" label="What it deals with" hint="so that the assistant can choose" />
      {details.understood.languages.length > 1 && (
        <WordsField name="said_as" label="What callers hear it called" hint="if not its name" />
      )}
      <PhoneField name="phone" label="Its phone" hint="if not the office's" />
      <LengthField name="sla" label="It rings back within" hint="of its own hours; 4 hours if blank" optional />
      <OwnHoursField name="hours" ask="It has hours of its own" label="Its hours" start={hours} />
      <Optional name="notify" label="It has its own place to hear of callbacks">
        <ChannelFields name="notify" />
      </Optional>
      <Optional name="escalate" label="Tell someone else when a callback is overdue">
        <ChannelFields name="escalate" />
      </Optional>
    </>
  );
  return (
    <>
      <FactsCard
        title="Phones"
        details={details}
        facts={[
          ['Office', office_phone ? phoneLabel(office_phone) : 'None, so nobody is put through'],
          [
            'On call',
            on_call ? dotted(phoneLabel(on_call), !canPage && 'Not paged, as texts are not set up') : 'Nobody',
          ],
          ['Urgent', `Rung back within ${lengthLabel(urgent_sla)}`],
        ]}
      >
        <PhoneField name="office_phone" label="Office phone" hint="where callers are put through" />
        <PhoneField name="reception.on_call" label="On-call number" hint="texted for an urgent callback, at any hour" />
        {!canPage && <p class="notice">Texts are not set up, so this number cannot be paged yet.</p>}
        <LengthField name="reception.urgent_sla" label="Urgent callbacks are due within" />
      </FactsCard>
      <ListCard<Team>
        title="Teams"
        list="teams"
        noun="a team"
        none="The office takes every callback. With teams, the first takes whatever fits no other."
        {...{ details, describe, fields }}
      />
    </>
  );
}
