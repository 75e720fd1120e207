import { useQuery } from '@tanstack/preact-query';
import { Plus } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { gateway, type Item, type Reply } from '../../../lib/api.ts';
import { relative } from '../../../lib/clock.ts';
import { dotted } from '../../../lib/format.ts';
import { useSite } from '../../../lib/site.ts';
import { CopyField, Field } from '../../../ui/controls.tsx';
import { type Closable, Dialog, Form, FormDialog, Opener } from '../../../ui/dialog.tsx';
import { Loaded } from '../../../ui/loaded.tsx';
import { Badge, Card, Row } from '../../../ui/page.tsx';

type Person = Item<'GET sites/:site/people'>;

const ROLES = { viewer: 'Viewer: may look, but not change', owner: 'Owner: may do all that you do' };

function RoleField({ role = 'viewer' }: { role?: string }): VNode {
  const [chosen, setChosen] = useState(role);
  return (
    <Field label="Role">
      <select name="role" value={chosen} onChange={({ currentTarget }) => setChosen(currentTarget.value)}>
        {Object.entries(ROLES).map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </Field>
  );
}

function InviteDialog({ person, onClose }: Closable & { person?: Person }): VNode {
  const { id: site } = useSite();
  const [invited, setInvited] = useState<Reply<'POST sites/:site/people'>>();
  const invite = async (values: object): Promise<void> =>
    setInvited(await gateway.send('POST sites/:site/people', { name: person?.name, ...values, site }));
  if (invited) {
    return (
      <Dialog key="invited" title={`${invited.name} is invited`} onClose={onClose}>
        <div class="stack">
          <p>
            {invited.emailed ? 'They have been emailed this link.' : 'Send them this link.'} It works once, within 7
            days.
          </p>
          <CopyField label="Invitation link" value={invited.url} />
        </div>
      </Dialog>
    );
  }
  return (
    <Dialog title={person ? `A new link for ${person.name}` : 'Invite someone'} onClose={onClose}>
      <Form submit={person ? 'Make a link' : 'Invite'} onSubmit={invite}>
        {person ? (
          <p>Any link that they have not used yet stops working.</p>
        ) : (
          <>
            <Field label="Email or name">
              <input name="name" required maxLength={100} />
            </Field>
            <RoleField />
          </>
        )}
      </Form>
    </Dialog>
  );
}

function Actions({ person }: { person: Person }): VNode {
  const { id: site, name: business } = useSite();
  const { name, role, may } = person;
  return (
    <>
      <Opener label="Remove" about={name} look="quiet">
        {(close) => (
          <FormDialog
            title={`Remove ${name}?`}
            submit="Remove"
            danger
            done={`${name} has been removed.`}
            onClose={close}
            onSubmit={() => gateway.send('DELETE sites/:site/people/:name', { site, name })}
          >
            <p>They lose access to {business} at once.</p>
          </FormDialog>
        )}
      </Opener>
      {may === 'change' && (
        <>
          <Opener label="New link" about={name} look="quiet">
            {(close) => <InviteDialog person={person} onClose={close} />}
          </Opener>
          <Opener label="Edit" about={name}>
            {(close) => (
              <FormDialog
                title={name}
                submit="Save"
                done="Saved."
                onClose={close}
                onSubmit={(values) => gateway.send('PATCH sites/:site/people/:name', { ...values, site, name })}
              >
                <RoleField role={role} />
              </FormDialog>
            )}
          </Opener>
        </>
      )}
    </>
  );
}

export function People(): VNode {
  const { id: site } = useSite();
  const people = useQuery({
    queryKey: ['site', site, 'people'],
    queryFn: () => gateway.send('GET sites/:site/people', { site }),
  });
  const invite = (
    <Opener label="Invite" icon={Plus}>
      {(close) => <InviteDialog onClose={close} />}
    </Opener>
  );
  return (
    <Card title="Who can sign in" actions={invite}>
      <Loaded of={people}>
        {({ items }) => (
          <ul class="rows">
            {items.map((person) => (
              <Row
                key={person.name}
                title={person.name}
                badges={<Badge>{person.role === 'owner' ? 'Owner' : 'Viewer'}</Badge>}
                actions={person.may !== 'nothing' && <Actions person={person} />}
              >
                <p class="meta">
                  {dotted(
                    person.last_seen_at ? `Last here ${relative(person.last_seen_at)}` : 'Has not signed in yet',
                    person.elsewhere && 'Also has other sites',
                  )}
                </p>
              </Row>
            ))}
          </ul>
        )}
      </Loaded>
    </Card>
  );
}
