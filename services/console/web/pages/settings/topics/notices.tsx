import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Shift } from '#libs/time/hours.ts';
import { useSite } from '../../../lib/site.ts';
import { Field } from '../../../ui/controls.tsx';
import { Notifications } from '../../account/notifications.tsx';
import { FactsCard } from '../cards.tsx';
import type { TopicProps } from '../details.ts';
import { ChannelFields } from '../form/channel-fields.tsx';
import { useSetting } from '../form/draft.ts';
import { Group, SwitchField, TimeField } from '../form/fields.tsx';
import { channelsLabel, clockTime, timeLabel } from '../words.ts';

function QuietHours(): VNode {
  const name = 'texts.quiet_hours';
  const { initial, set } = useSetting<Shift>(name);
  const [times] = useState([initial?.start ?? 0, initial?.end ?? 0].map(clockTime));
  function change(end: number, time: string): void {
    times[end] = time;
    set(
      times.every(Boolean) && times[0] !== times[1] ? times.join('-') : new Error('Give a start and a different end.'),
    );
  }
  return (
    <Group name={name} label="Quiet hours" hint="texts wait, unless they are urgent">
      <div class="pair">
        {['From', 'Until'].map((label, end) => (
          <Field key={label} label={label}>
            <input type="time" defaultValue={times[end]} onInput={(event) => change(end, event.currentTarget.value)} />
          </Field>
        ))}
      </div>
    </Group>
  );
}

function Texts({ details }: TopicProps): VNode {
  const { confirmations, reminders, remind_at, quiet_hours } = details.understood.texts;
  return (
    <FactsCard
      title="Texts to customers"
      details={details}
      facts={[
        ['Bookings', confirmations ? 'Confirmed by text' : 'Not confirmed'],
        ['Reminders', reminders ? `The day before, at ${timeLabel(remind_at)}` : 'None'],
        ['Quiet', `${timeLabel(quiet_hours.start)} – ${timeLabel(quiet_hours.end)}`],
      ]}
    >
      <SwitchField name="texts.confirmations" label="Confirm each booking, move and cancellation" />
      <SwitchField name="texts.reminders" label="Remind them the day before" />
      <TimeField name="texts.remind_at" label="Reminders go out at" />
      <QuietHours />
    </FactsCard>
  );
}

export function Notices({ details }: TopicProps): VNode {
  const { reception } = useSite();
  const { owner_notices: notices } = details.understood;
  const { channels } = details.offers;
  // An owner who has chosen no channel hears in the site's chat.
  const where = channelsLabel(notices, channels) || channelsLabel({ slack: true, discord: true }, channels);
  const about = ['Whatever needs a person', notices?.bookings && 'each booking', notices?.calls && 'each call'];
  return (
    <>
      <Notifications />
      <FactsCard
        title="Email, texts and chat"
        details={details}
        facts={[
          ['Sent to', where || (channels.length > 0 ? 'Nobody yet' : 'Nobody. Whoever runs Foyer can set these up.')],
          ['About', where && about.filter(Boolean).join(', ')],
          ['Daily summary', notices?.summary_at === undefined ? 'None' : `At ${timeLabel(notices.summary_at)}`],
        ]}
      >
        <ChannelFields name="owner_notices" />
        {channels.length > 0 && reception && (
          <SwitchField name="owner_notices.bookings" label="Tell me of each booking, move and cancellation" />
        )}
        {channels.length > 0 && <SwitchField name="owner_notices.calls" label="Send me a summary after each call" />}
        <TimeField name="owner_notices.summary_at" label="Send me the day's summary at" hint="optional" />
      </FactsCard>
      {reception && channels.includes('sms') && <Texts details={details} />}
    </>
  );
}
