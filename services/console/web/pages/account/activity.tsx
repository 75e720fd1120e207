import type { VNode } from 'preact';
import type { Item } from '../../lib/api.ts';
import { dotted, words } from '../../lib/format.ts';
import { useList } from '../../lib/queries.ts';
import { useSite } from '../../lib/site.ts';
import { Empty, Rows } from '../../ui/loaded.tsx';
import { Card, Row } from '../../ui/page.tsx';

/** Each route that is logged, in words. */
const DEEDS: Record<string, string> = {
  'GET calls/:id/recording': 'Played a recording',
  'POST appointments': 'Booked an appointment',
  'POST appointments/:id/move': 'Moved an appointment',
  'POST appointments/:id/cancel': 'Cancelled an appointment',
  'POST appointments/:id/mark': 'Marked an appointment',
  'POST time-off': 'Blocked time',
  'DELETE time-off/:id': 'Opened blocked time',
  'POST customers': 'Added a customer',
  'PATCH customers/:id': 'Edited a customer',
  'POST customers/:id/merge': 'Merged two customers',
  'DELETE customers/duplicates/:id': 'Kept two customers apart',
  'POST customers/import': 'Imported customers',
  'GET customers.csv': 'Exported all customers',
  'GET customers/:id/export': "Exported a customer's data",
  'POST customers/:id/erase': 'Erased a customer',
  'POST callbacks/:id/close': 'Closed a callback',
  'POST inbox/:id/done': 'Closed an item in the inbox',
  'POST inbox/:id/reopen': 'Reopened an item in the inbox',
  'POST questions': 'Added an answer',
  'POST questions/:id/answer': 'Answered a question',
  'POST questions/:id/dismiss': 'Dismissed a question',
  'PUT door': 'Switched the door',
  'POST door/word': "Replaced today's word",
  'POST passes': 'Added a pass',
  'DELETE passes/:id': 'Revoked a pass',
  'POST door-blocks': 'Blocked a name',
  'DELETE door-blocks/:id': 'Unblocked a name',
  'POST approvals/:id/decide': 'Decided on a visitor',
  'POST texts': 'Sent a text',
  'POST text-replies/:id/read': 'Marked a text as read',
  'DELETE alerts/:id': 'Dismissed an alert',
  'POST parked/:id/replay': 'Retried parked work',
  'DELETE parked/:id': 'Dropped parked work',
  'PATCH appointments/:id': 'Edited an appointment',
  'POST appointments/:id/keep': 'Kept an appointment despite a conflict',
  'POST appointments/:id/undo': 'Undid a change to an appointment',
  'POST appointments/import': 'Imported appointments',
  'POST series/:id/pause': 'Paused a series',
  'POST series/:id/resume': 'Resumed a series',
  'POST calendar-feed/reset': "Replaced the calendar feed's address",
  'POST requests/:id/accept': "Accepted a caller's request",
  'POST requests/:id/decline': "Declined a caller's request",
  'POST customers/:id/history/:change/undo': 'Undid a change to a customer',
  'POST erasures': "Erased a person's data",
  'POST retention': 'Ran the retention rules',
  'POST blocked-numbers': 'Blocked a number',
  'DELETE blocked-numbers/:phone': 'Unblocked a number',
  'POST questions/:id/reopen': 'Reopened a question',
  'POST alerts/:id/restore': 'Brought an alert back',
  'DELETE door/lockout': "Lifted the door's lockout",
  'POST passes/:id/restore': 'Restored a pass',
  'POST passes/:id/send': 'Sent a PIN',
  'POST passes/revoke': 'Revoked passes',
  'POST passes/import': 'Imported visitors',
  'GET customers/import/:id/rows.csv': 'Downloaded the rows of an import of customers',
  'GET appointments/import/:id/rows.csv': 'Downloaded the rows of an import of appointments',
  'GET passes/import/:id/rows.csv': 'Downloaded the rows of an import of visitors',
  'GET consents.csv': 'Exported the consent log',
  'GET consents/texts.csv': 'Exported the log of consent to texts',
  'GET export': "Exported a person's data",
  'PUT text-consent': 'Recorded whether someone wants texts',
  'POST assistant': 'Fetched the assistant to save at Vapi',
  'POST webhooks/:name/test': 'Tested a webhook',
  'POST webhook-deliveries/:id/retry': 'Sent a webhook again',
  'PATCH settings': 'Changed the settings',
  'POST settings/history/:id/undo': 'Undid a change of the settings',
  'POST settings/resolve': "Settled a conflict with the site's file",
  'PUT checklist/:step': 'Marked a step of the set-up as done',
  'PATCH users': "Changed a user's role",
  'POST users': 'Invited a user',
  'DELETE users': 'Revoked a user',
  'POST tokens': 'Created a token',
  'DELETE tokens': 'Revoked a token',
};

// An erased customer has no page any more.
const HAS_A_PAGE = / (calls|customers)(\/:id(?!\/erase)|$)/;
const NAMES_AN_ACCOUNT = /(users|tokens)$/;

function choiceLabel(value: string | boolean): string {
  if (typeof value === 'string') return words(value);
  return value ? 'yes' : 'no';
}

function Entry({ entry: { route, target, choices, actor, at, confirmed } }: { entry: Item<'GET activity'> }): VNode {
  const { clock, href } = useSite();
  const page = route.match(HAS_A_PAGE)?.[1];
  const chosen = Object.entries(choices).map(([name, value]) => `${words(name)}: ${choiceLabel(value)}`);
  return (
    <Row
      title={DEEDS[route] ?? route}
      href={page && target ? href(`${page}/${target}`) : undefined}
      aside={clock.brief(at)}
    >
      <p class="meta">
        {dotted(
          `By ${actor}`,
          NAMES_AN_ACCOUNT.test(route) && target,
          ...chosen,
          !confirmed && 'It may not have gone through',
        )}
      </p>
    </Row>
  );
}

export function Activity(): VNode {
  return (
    <Card title="Who did what">
      <Rows of={useList('GET activity')} empty={<Empty title="Nothing yet" />}>
        {(entry) => <Entry key={entry.id} entry={entry} />}
      </Rows>
    </Card>
  );
}
