import { useMutation } from '@tanstack/preact-query';
import { LogOut, Smartphone } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { encode } from 'uqr';
import { gateway } from '../../lib/api.ts';
import { zoneLabel } from '../../lib/format.ts';
import { useSite } from '../../lib/site.ts';
import { Action, CopyField } from '../../ui/controls.tsx';
import { type Closable, Dialog, Opener } from '../../ui/dialog.tsx';
import { Problem } from '../../ui/loaded.tsx';
import { Page } from '../../ui/page.tsx';
import { Activity } from './activity.tsx';
import { Notifications } from './notifications.tsx';

function QrCode({ url }: { url: string }): VNode {
  const { data, size } = encode(url, { border: 3 });
  const path = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ''))).join('');
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label="The link as a QR code">
      <path d={path} />
    </svg>
  );
}

function DeviceDialog({ onClose }: Closable): VNode {
  const { mutate, data, error } = useMutation({ mutationFn: () => gateway.send('POST session/links') });
  useEffect(() => mutate(), [mutate]);
  return (
    <Dialog title="Sign in on another device" onClose={onClose}>
      <div class="stack">
        <p>Scan the code or open the link there. It signs in as you, once, within 10 minutes.</p>
        {error && <Problem error={error} retry={mutate} />}
        {data && <QrCode url={data.url} />}
        {data && <CopyField label="Sign-in link" value={data.url} />}
      </div>
    </Dialog>
  );
}

export function AccountPage({ user }: { user: string }): VNode {
  const { name, isOwner, timezone } = useSite();
  return (
    <Page
      title="Account"
      subtitle={`Signed in as ${user}, ${isOwner ? 'an owner' : 'a viewer'} of ${name}. Times are those of ${zoneLabel(timezone)}.`}
      actions={
        <>
          <Opener label="Sign in on another device" icon={Smartphone}>
            {(close) => <DeviceDialog onClose={close} />}
          </Opener>
          <Action
            label="Sign out"
            icon={LogOut}
            run={() => gateway.send('DELETE session').then(() => location.assign('/'))}
          />
        </>
      }
    >
      <Notifications />
      {isOwner && <Activity />}
    </Page>
  );
}
