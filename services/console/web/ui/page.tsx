import { ChevronLeft } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useId, useLayoutEffect, useRef } from 'preact/hooks';
import { useSite } from '../lib/site.ts';
import { cameFrom, restoreScroll, setOpenTitle } from '../lib/trail.ts';

interface Props {
  title: string;
  actions?: ComponentChildren;
  children: ComponentChildren;
}

/** Leads to the page that this one was opened from, as it was left. Without one, it leads to the page above. */
function Back({ above: [label, href] }: { above: [string, string] }): VNode {
  const from = cameFrom();
  function goBack(click: MouseEvent): void {
    click.preventDefault();
    history.back();
  }
  return (
    <a class="back" href={href} onClick={from ? goBack : undefined}>
      <ChevronLeft /> <bdi>{from ?? label}</bdi>
    </a>
  );
}

export function Page(props: Props & { subtitle?: ComponentChildren; back?: [label: string, href: string] }): VNode {
  const { title, subtitle, back, actions, children } = props;
  const { name } = useSite();
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    document.title = `${title} · ${name}`;
    setOpenTitle(title);
    return () => setOpenTitle(undefined);
  }, [title, name]);
  useLayoutEffect(restoreScroll, []);
  // This is how a screen reader learns that the page has changed.
  useEffect(() => {
    if (!document.querySelector('main :focus')) heading.current?.focus({ preventScroll: true });
  }, []);
  return (
    <>
      <header class="page-head">
        <div>
          {back && <Back above={back} />}
          <h1 ref={heading} tabIndex={-1}>
            {title}
          </h1>
          {subtitle && <p class="muted">{subtitle}</p>}
        </div>
        <div class="actions">{actions}</div>
      </header>
      {children}
    </>
  );
}

export function Card({ title, actions, children, tone }: Props & { tone?: Tone }): VNode {
  const id = useId();
  return (
    <section class="card" data-tone={tone} aria-labelledby={id}>
      <header>
        <h2 id={id}>{title}</h2>
        <div class="actions">{actions}</div>
      </header>
      {children}
    </section>
  );
}

export type Tone = 'good' | 'bad' | 'warn' | 'info' | 'door' | 'plain';

export function Badge({ tone = 'plain', children }: { tone?: Tone; children: ComponentChildren }): VNode {
  return (
    <span class="badge" data-tone={tone}>
      {children}
    </span>
  );
}

/** Labelled values. Those that are missing are left out. */
export function Facts({ of }: { of: [label: string, value: ComponentChildren][] }): VNode {
  return (
    <dl class="facts">
      {of
        .filter(([, value]) => value)
        .map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

interface RowProps {
  title: ComponentChildren;
  /** Makes the whole row a link. */
  href?: string;
  badges?: ComponentChildren;
  detail?: ComponentChildren;
  aside?: ComponentChildren;
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

export function Row({ title, href, badges, detail, aside, actions, children }: RowProps): VNode {
  return (
    <li class="row">
      <div class="row-main">
        <div class="row-title">
          {href ? (
            <a class="row-link" href={href}>
              {title}
            </a>
          ) : (
            <bdi>{title}</bdi>
          )}
          {badges}
        </div>
        {children}
        {detail && <p class="row-detail">{detail}</p>}
      </div>
      {aside && <div class="row-aside">{aside}</div>}
      {actions && <div class="actions">{actions}</div>}
    </li>
  );
}
