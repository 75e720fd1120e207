import type { ComponentChildren, VNode } from 'preact';
import { useErrorBoundary, useMemo } from 'preact/hooks';
import type { SiteSummary } from '#libs/contracts/console.ts';
import icon from '../icon.svg';
import { atLeast } from '../lib/format.ts';
import { useLiveUpdates } from '../lib/live.ts';
import { useRead } from '../lib/queries.ts';
import type { Route } from '../lib/route.ts';
import type { Session } from '../lib/session.ts';
import { openSite, SiteContext } from '../lib/site.ts';
import { WaitingVisitors } from '../pages/door/waiting.tsx';
import { Select } from '../ui/controls.tsx';
import { AlwaysInReach } from '../ui/dialog.tsx';
import { Empty, Problem } from '../ui/loaded.tsx';
import { Page } from '../ui/page.tsx';
import { Toasts } from '../ui/toast.tsx';
import { ACCOUNT, SECTIONS, SETTINGS, type Section } from './sections.ts';

// A phone's bar has room for this many. The rest stand at the top, beside Settings.
const MOST_TABS = 6;

/** How many items of a queue are open. */
function OpenCount({ queue }: { queue: NonNullable<Section['queue']> }): VNode | null {
  const { data } = useRead(queue, { status: 'open', limit: 99 });
  return data?.items.length ? <span class="count">{atLeast(data)}</span> : null;
}

/** A fault in one page leaves the way to the others open. */
function Contained({ children }: { children: ComponentChildren }): VNode {
  const [error] = useErrorBoundary((fault) => console.error(fault));
  if (error) return <Problem error={new Error('This page could not be shown.')} retry={() => location.reload()} />;
  return <>{children}</>;
}

export function Shell(props: { session: Session; summary: SiteSummary; route: Route; offline: boolean }): VNode {
  const { session, summary, route, offline } = props;
  const site = useMemo(() => openSite(summary), [summary]);
  useLiveUpdates(site.id);
  const [, , path = 'today', id] = route.parts;
  const sections = SECTIONS.filter(({ line }) => !line || site[line]);
  const extras = site.isOwner ? [SETTINGS, ACCOUNT] : [ACCOUNT];
  const current = [...sections, ...extras].find((section) => [section.path, section.formerly].includes(path));
  const answersDoor = site.door && site.isOwner;

  const link = (section: Section): VNode => (
    <a key={section.path} class="nav-link" href={site.href(section.path)} aria-current={section === current && 'page'}>
      <section.icon />
      <span>{section.label}</span>
      {section.queue && <OpenCount queue={section.queue} />}
    </a>
  );

  return (
    <SiteContext.Provider value={site}>
      <header class="sidebar">
        <div class="site">
          <img src={icon} alt="Foyer" width="26" height="26" />
          {session.sites.length > 1 ? (
            <Select
              label="Site"
              value={site.id}
              options={Object.fromEntries(session.sites.map((each) => [each.id, each.name]))}
              onChange={(other) => location.assign(`#/sites/${other}/today`)}
            />
          ) : (
            <strong>{site.name}</strong>
          )}
        </div>
        <nav aria-label="Pages">{sections.map(link)}</nav>
        <div class="extras">
          <div class="beyond-tabs">{sections.slice(MOST_TABS).map(link)}</div>
          {extras.map(link)}
        </div>
      </header>
      <main class="content">
        <Toasts />
        {site.sample && <small class="muted">Sample data. This business and its callers are made up.</small>}
        {offline && <Problem error={new Error('Foyer cannot be reached, so this page may be out of date.')} />}
        {answersDoor && <WaitingVisitors rings whileHidden={path === 'door'} />}
        <AlwaysInReach.Provider value={answersDoor && <WaitingVisitors />}>
          <Contained key={`${path}/${id}`}>
            {current ? (
              <current.page id={id} query={route.query} user={session.name} />
            ) : (
              <Page title="Not found">
                <Empty title={`${site.name} has no such page`}>
                  <a href={site.href('today')}>Go to Today</a>
                </Empty>
              </Page>
            )}
          </Contained>
        </AlwaysInReach.Provider>
      </main>
    </SiteContext.Provider>
  );
}
