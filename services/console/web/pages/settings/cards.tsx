import { Plus } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { type Mapping, withValueAt } from '#libs/config/mapping.ts';
import { Opener } from '../../ui/dialog.tsx';
import { Empty } from '../../ui/loaded.tsx';
import { Card, Facts, Row } from '../../ui/page.tsx';
import type { TopicProps } from './details.ts';
import type { Draft } from './form/draft.ts';
import { idOf, type List, listIn, type Place, SettingsDialog } from './form/settings-dialog.tsx';

interface FactsCardProps extends TopicProps {
  title: string;
  facts: [label: string, value: ComponentChildren][];
  /** The fields of its form. */
  children: ComponentChildren;
}

/** Some settings in words, and the form that changes them. */
export function FactsCard({ title, facts, details, children }: FactsCardProps): VNode {
  const edit = (
    <Opener label="Edit" about={title}>
      {(close) => (
        <SettingsDialog title={title} details={details} onClose={close}>
          {children}
        </SettingsDialog>
      )}
    </Opener>
  );
  return (
    <Card title={title} actions={edit}>
      <Facts of={facts} />
    </Card>
  );
}

interface ListCardProps<Each> extends TopicProps {
  title: string;
  list: List;
  /** One of them, such as "a service". */
  noun: string;
  /** What it means to have none. A list without it must keep one. */
  none?: string;
  describe: (item: Each) => string;
  fields: (item?: Each) => ComponentChildren;
  patchOf?: (draft: Draft, settings: Mapping, place: Place) => Mapping;
}

/** A list whose items can be added, changed and removed. */
export function ListCard<Each extends { id?: string; name: string }>(props: ListCardProps<Each>): VNode {
  const { title, list, noun, none, details, describe, fields, patchOf } = props;
  const items = listIn(details.understood, list) as unknown as Each[];

  function form(close: () => void, item?: Each): VNode {
    const place = { list, id: item && idOf(item) };
    const patch = patchOf && ((draft: Draft, settings: Mapping) => patchOf(draft, settings, place));
    return (
      <SettingsDialog
        title={item?.name ?? `Add ${noun}`}
        details={details}
        place={place}
        patchOf={patch}
        onClose={close}
      >
        {fields(item)}
      </SettingsDialog>
    );
  }

  function removal(close: () => void, item: Each): VNode {
    const without = (_: Draft, settings: Mapping): Mapping =>
      withValueAt(
        {},
        ['reception', list],
        listIn(settings, list).filter((each) => idOf(each) !== idOf(item)),
      );
    const words = { title: `Remove ${item.name}?`, submit: 'Remove', done: 'Removed. History can undo this.' };
    return (
      <SettingsDialog {...words} danger details={details} patchOf={without} onClose={close}>
        <p>The next caller will not hear of it. You can undo this under History.</p>
      </SettingsDialog>
    );
  }

  const actionsFor = (item: Each): VNode => (
    <>
      {(none || items.length > 1) && (
        <Opener label="Remove" about={item.name} look="quiet">
          {(close) => removal(close, item)}
        </Opener>
      )}
      <Opener label="Edit" about={item.name}>
        {(close) => form(close, item)}
      </Opener>
    </>
  );
  const add = (
    <Opener label="Add" about={noun} icon={Plus}>
      {(close) => form(close)}
    </Opener>
  );
  return (
    <Card title={title} actions={add}>
      {items.length === 0 && <Empty title="None yet">{none}</Empty>}
      <ul class="rows">
        {items.map((item) => (
          <Row key={idOf(item)} title={item.name} actions={actionsFor(item)}>
            <p class="meta">{describe(item)}</p>
          </Row>
        ))}
      </ul>
    </Card>
  );
}
