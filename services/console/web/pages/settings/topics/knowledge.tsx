import type { VNode } from 'preact';
import type { KnowledgeDocument } from '#libs/config/sections/knowledge.ts';
import { COMMENT } from '#libs/text/comments.ts';
import { counted } from '../../../lib/format.ts';
import { useSite } from '../../../lib/site.ts';
import { ListCard } from '../cards.tsx';
import type { TopicProps } from '../details.ts';
import { TextField } from '../form/fields.tsx';
import { TryQuestion } from '../previews.tsx';

function describe({ text }: KnowledgeDocument): string {
  const said = text.replace(COMMENT, '').replace(/^#.*/gm, '').match(/\S+/g);
  return said ? counted(said.length, 'word') : 'Nothing is written here yet';
}

function fields(): VNode {
  return (
    <>
      <TextField name="name" label="Title" />
      <TextField name="text" label="Text" hint="begin a heading with ##" rows={14} />
    </>
  );
}

export function Knowledge({ details }: TopicProps): VNode {
  return (
    <>
      <ListCard<KnowledgeDocument>
        title="Documents"
        list="documents"
        noun="a document"
        none="Write your prices and policies as you would say them on the phone."
        {...{ details, describe, fields }}
      />
      <TryQuestion />
      <p class="muted">
        Any caller may hear what is written here. Short answers go under{' '}
        <a href={useSite().href('questions')}>Questions</a>.
      </p>
    </>
  );
}
