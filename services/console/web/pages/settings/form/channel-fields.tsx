import type { VNode } from 'preact';
import { words } from '../../../lib/format.ts';
import { useForm } from './draft.ts';
import { ListField, SwitchField } from './fields.tsx';

/** A field for each channel that the site file has set up. */
export function ChannelFields({ name }: { name: string }): VNode {
  const { channels } = useForm().details.offers;
  const fieldFor = (channel: string): VNode => {
    const field = { key: channel, name: `${name}.${channel}` };
    if (channel === 'email') return <ListField {...field} label="Email to" hint="with commas between addresses" />;
    if (channel === 'sms')
      return <ListField {...field} of="phones" label="Text to" hint="with commas between numbers" />;
    return <SwitchField {...field} label={`Post to ${words(channel)}`} />;
  };
  return (
    <>
      {channels.map(fieldFor)}
      {channels.length === 0 && (
        <p class="notice">Whoever runs Foyer can set up email, texts or Slack for this site.</p>
      )}
    </>
  );
}
