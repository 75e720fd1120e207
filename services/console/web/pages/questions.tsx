import { MessageCircleQuestion, Plus } from 'lucide-preact';
import type { VNode } from 'preact';
import type { Item } from '../lib/api.ts';
import { relative } from '../lib/clock.ts';
import { counted } from '../lib/format.ts';
import { useList } from '../lib/queries.ts';
import { oneOf, type PageProps, setQuery } from '../lib/route.ts';
import { useSite } from '../lib/site.ts';
import { Action, Field, Segments } from '../ui/controls.tsx';
import { type Closable, FormDialog, Opener } from '../ui/dialog.tsx';
import { CallLink } from '../ui/links.tsx';
import { Empty, Rows } from '../ui/loaded.tsx';
import { Page, Row } from '../ui/page.tsx';

const STATUSES = { open: 'Open', answered: 'Answered', dismissed: 'Dismissed' };

type Question = Item<'GET questions'>;

function AnswerDialog({ question, onClose }: Closable & { question?: Question }): VNode {
  const { send } = useSite();
  return (
    <FormDialog
      title={question ? 'Answer a question' : 'Add an answer'}
      submit="Save answer"
      done="Saved. The next caller gets this answer."
      onClose={onClose}
      onSubmit={(values) =>
        question
          ? send('POST questions/:id/answer', { ...values, id: question.id, own_wording: true })
          : send('POST questions', values)
      }
    >
      {question && !question.own_wording && <p dir="auto">A caller asked: “{question.question}”</p>}
      <Field label="Question" hint="in your own words, with nothing about the caller">
        <input name="question" required maxLength={500} defaultValue={question?.own_wording ? question.question : ''} />
      </Field>
      <Field label="Answer" hint="as you would say it on the phone">
        <textarea
          name="answer"
          required
          maxLength={2000}
          defaultValue={question?.answer ?? ''}
          autofocus={question?.own_wording}
        />
      </Field>
    </FormDialog>
  );
}

function QuestionRow({ question }: { question: Question }): VNode {
  const { send, isOwner } = useSite();
  const { id, status, answer, times_asked, last_asked_at, last_call_id } = question;
  const actions = (
    <>
      {status !== 'dismissed' && (
        <Action
          label={answer ? 'Withdraw' : 'Dismiss'}
          about={question.question}
          look="quiet"
          done={answer ? 'Withdrawn. No caller gets this answer.' : 'Dismissed.'}
          run={() => send('POST questions/:id/dismiss', { id })}
          undo={() =>
            answer ? send('POST questions/:id/answer', { id, answer }) : send('POST questions/:id/reopen', { id })
          }
        />
      )}
      <Opener label={answer ? 'Edit' : 'Answer'} about={question.question}>
        {(close) => <AnswerDialog question={question} onClose={close} />}
      </Opener>
    </>
  );
  return (
    <Row title={question.question} actions={isOwner && actions}>
      {answer && <p dir="auto">{answer}</p>}
      {answer && !question.own_wording && (
        <p class="muted">The assistant has this answer without its question. Edit it to add one in your own words.</p>
      )}
      {last_asked_at && (
        <p class="meta">
          <span>
            Asked on {counted(times_asked, 'call')}, last {relative(last_asked_at)}
          </span>
          {last_call_id && <CallLink id={last_call_id} />}
        </p>
      )}
    </Row>
  );
}

export function QuestionsPage({ query }: PageProps): VNode {
  const status = oneOf(STATUSES, query.status) ?? 'open';
  const { isOwner } = useSite();
  const questions = useList('GET questions', { status });
  const empty = (
    <Empty icon={MessageCircleQuestion} title={`No ${status} questions`}>
      When a caller asks something that the assistant cannot answer, it is listed here.
    </Empty>
  );
  return (
    <Page
      title="Questions"
      subtitle="What the assistant could not answer. Answer once, and the next caller gets it."
      actions={
        <>
          <Segments label="Show" value={status} options={STATUSES} onChange={(value) => setQuery({ status: value })} />
          {isOwner && (
            <Opener label="Add" about="an answer" icon={Plus} look="primary">
              {(close) => <AnswerDialog onClose={close} />}
            </Opener>
          )}
        </>
      }
    >
      <div class="card">
        <Rows of={questions} empty={empty}>
          {(question) => <QuestionRow key={question.id} question={question} />}
        </Rows>
      </div>
    </Page>
  );
}
