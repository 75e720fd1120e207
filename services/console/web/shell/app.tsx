import { useMutation, useQuery } from '@tanstack/preact-query';
import type { ComponentChildren, VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import icon from '../icon.svg';
import { gateway } from '../lib/api.ts';
import { queries, SESSION_KEY, statusOf } from '../lib/queries.ts';
import { type Route, useRoute } from '../lib/route.ts';
import { loadSession, signIn } from '../lib/session.ts';
import { Field } from '../ui/controls.tsx';
import { Problem } from '../ui/loaded.tsx';
import { Shell } from './shell.tsx';

const LAST_SITE = 'foyer-site';

function Lobby({ title, children }: { title: string; children?: ComponentChildren }): VNode {
  useEffect(() => {
    document.title = `${title} · Foyer`;
  }, [title]);
  return (
    <main class="lobby">
      <img src={icon} alt="" width="44" height="44" />
      <h1>{title}</h1>
      {children}
    </main>
  );
}

/** A console on a phone's home screen has no address bar, so a link can be pasted here too. */
function AskForLink(): VNode {
  const {
    mutate,
    data: wasAsked,
    error,
    isPending,
  } = useMutation({
    async mutationFn(typed: string): Promise<boolean> {
      const secret = typed.split('#/sign-in/')[1];
      if (secret) location.assign(`#/sign-in/${secret}`);
      else await gateway.send('POST session/email', { email: typed });
      return !secret;
    },
  });
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        if (!isPending) mutate(String(new FormData(event.currentTarget).get('typed')).trim());
      }}
    >
      <Field label="Your email address, or a sign-in link">
        <input name="typed" inputMode="email" autocomplete="email" autocapitalize="none" required />
      </Field>
      {error && <Problem error={error} />}
      <button type="submit" class="primary" aria-disabled={isPending}>
        Continue
      </button>
      <p role="status">
        {wasAsked && 'If you were invited by that address, and email is set up, a link is on its way.'}
      </p>
    </form>
  );
}

function HowToSignIn(): VNode {
  return (
    <>
      <AskForLink />
      <p>
        On a device where you are signed in, open <strong>Account</strong> and choose{' '}
        <strong>Sign in on another device</strong>.
      </p>
      <p>
        Or ask an owner for a new link, from <strong>People</strong> in the settings. Whoever runs Foyer can make one
        with <code>foyer users invite</code>.
      </p>
    </>
  );
}

function SignIn({ secret }: { secret: string }): VNode {
  const { mutate, error } = useMutation({
    mutationFn: () => signIn(secret),
    onSuccess: () => {
      queries.removeQueries();
      location.replace('#/');
    },
  });
  useEffect(() => mutate(), [mutate]);
  if (!error) return <Lobby title="Signing you in…" />;
  if (statusOf(error) === 401) {
    return (
      <Lobby title="This link has been used or has expired">
        <HowToSignIn />
      </Lobby>
    );
  }
  return (
    <Lobby title="You could not be signed in">
      <Problem error={error} retry={mutate} />
    </Lobby>
  );
}

function SignedIn({ route }: { route: Route }): VNode | null {
  const { data, error, refetch } = useQuery({ queryKey: SESSION_KEY, queryFn: loadSession });
  const siteId = route.parts[0] === 'sites' ? route.parts[1] : undefined;
  const site = data?.sites.find(({ id }) => id === siteId);
  const home = data?.sites.find(({ id }) => id === localStorage.getItem(LAST_SITE)) ?? data?.sites[0];
  useEffect(() => {
    if (site) localStorage.setItem(LAST_SITE, site.id);
    else if (home && !siteId) location.replace(`#/sites/${home.id}/today`);
  }, [site, siteId, home]);

  if (statusOf(error) === 401) {
    return (
      <Lobby title="Sign in to Foyer">
        <HowToSignIn />
      </Lobby>
    );
  }
  if (!data) {
    return (
      error && (
        <Lobby title="Foyer is not answering">
          <Problem error={error} retry={refetch} />
        </Lobby>
      )
    );
  }
  if (site) return <Shell key={site.id} session={data} summary={site} route={route} offline={!!error} />;
  if (home && !siteId) return null;
  return (
    <Lobby title="You have no access to that site">
      <p>{home ? <a href="#/">Go to {home.name}</a> : 'Ask whoever runs Foyer to invite you again.'}</p>
    </Lobby>
  );
}

export function App(): VNode {
  const route = useRoute();
  const [first, secret = ''] = route.parts;
  return first === 'sign-in' ? <SignIn key={secret} secret={secret} /> : <SignedIn route={route} />;
}
