import type { VNode } from 'preact';
import type { Mapping } from '#libs/config/mapping.ts';
import type { BookableService } from '#libs/config/sections/booking.ts';
import { dotted } from '../../../lib/format.ts';
import { useSite } from '../../../lib/site.ts';
import { REPEAT_LABELS } from '../../schedule/rules.ts';
import { FactsCard, ListCard } from '../cards.tsx';
import type { TopicProps } from '../details.ts';
import { type Draft, useForm } from '../form/draft.ts';
import {
  ChoiceField,
  LengthField,
  ListField,
  More,
  Optional,
  SwitchField,
  TextField,
  TicksField,
  WordsField,
} from '../form/fields.tsx';
import { OwnHoursField } from '../form/hours-field.tsx';
import { idOf, listIn, type Place, patchFor } from '../form/settings-dialog.tsx';
import { Offered } from '../previews.tsx';
import { lengthLabel, ownWordsLabel } from '../words.ts';

const CUSTOMERS = { anyone: 'Anyone', new: 'New customers only', existing: 'Existing customers only' };

/** The form's field for who does the service. The settings keep that with each of the staff. */
const DONE_BY = 'done_by';

function patchWithStaff(draft: Draft, settings: Mapping, place: Place): Mapping {
  const own = new Map([...draft].filter(([name]) => name !== DONE_BY));
  const patch = patchFor(own, settings, place);
  if (!draft.has(DONE_BY)) return patch;
  const chosen = (draft.get(DONE_BY) ?? []) as string[];
  const before = listIn(settings, 'services');
  const old = before.find(({ id }) => id === place.id)?.name;
  const name = own.get('name') ?? old ?? [];
  const crews = listIn(settings, 'crews').map((crew) => {
    const does = chosen.includes(idOf(crew));
    const all = (crew.services as string[] | undefined) ?? before.map((service) => service.name);
    const others = all.filter((each) => each.toLowerCase() !== old?.toLowerCase());
    const isAsItWas = crew.services ? does === others.length < all.length : does;
    return isAsItWas ? crew : { ...crew, services: does ? [others, name].flat() : others };
  });
  return { reception: { ...(patch.reception as Mapping), crews } };
}

function ServiceFields({ service }: { service?: BookableService }): VNode {
  const { languages, reception } = useForm().details.understood;
  const { crews, hours } = reception;
  const doing = crews.filter((crew) => !crew.services || (service && crew.services.includes(service.name)));
  return (
    <>
      <TextField name="name" label="Name" hint="as the assistant says it" />
      <LengthField name="duration" label="How long it takes" />
      <TextField name="price" label="Price" hint="optional, said when a caller asks" />
      <SwitchField name="needs_address" label="It is done at the customer's address" />
      {crews.some((crew) => crew.services) || crews.length > 1 ? (
        <TicksField
          name={DONE_BY}
          label="Who does it"
          options={Object.fromEntries(crews.map(({ id, name }) => [id, name]))}
          start={doing.map(({ id }) => id)}
        />
      ) : null}
      <WordsField name="terms" label="Terms" hint="optional, said before it is booked" />
      <More>
        <LengthField name="buffer" label="Time kept free afterwards" hint="as for travel" optional />
        <LengthField name="step" label="Time between starts" hint="if not its length" optional />
        <LengthField name="arrival_window" label="Arrival window" hint="promised in place of a time" optional />
        <LengthField name="notice" label="Least notice" hint="if more than usual" optional />
        <ChoiceField name="for" label="Who may book it" options={CUSTOMERS} />
        <TicksField name="repeats" label="It may be a standing visit" options={REPEAT_LABELS} />
        {languages.length > 1 && (
          <WordsField name="said_as" label="What callers hear it called" hint="if not its name" />
        )}
        <ListField name="aliases" label="What else callers call it" hint="with commas between" />
        <ListField name="questions" of="lines" label="Questions to ask first" hint="one to a line" />
        <OwnHoursField name="hours" ask="It is offered only at certain times" label="Its hours" start={hours} />
      </More>
    </>
  );
}

function describe({ duration, price, for: customers, needs_address, repeats }: BookableService): string {
  const who = customers !== 'anyone' && CUSTOMERS[customers];
  const standing = repeats.length > 0 && 'May repeat';
  return dotted(lengthLabel(duration), price ?? 'No price given', needs_address && 'At their address', who, standing);
}

function Area({ details }: TopicProps): VNode {
  const { zip, miles, zips = [] } = details.understood.reception.service_area ?? {};
  const isUs = useSite().country === 'US';
  const served = [...(zip ? [`within ${miles} miles of ${zip}`] : []), ...zips].join(', ');
  return (
    <FactsCard title="Service area" details={details} facts={[['You go', served || 'Anywhere']]}>
      <Optional name="reception.service_area" label="We work only in a certain area">
        {isUs && (
          <div class="pair">
            <TextField name="reception.service_area.zip" label="Your ZIP code" />
            <TextField name="reception.service_area.miles" label="Miles from it" type="number" read={Number} />
          </div>
        )}
        <ListField
          name="reception.service_area.zips"
          label={isUs ? 'Other ZIP codes' : 'Postcode districts'}
          hint="with commas between"
        />
      </Optional>
    </FactsCard>
  );
}

export function Services({ details }: TopicProps): VNode {
  const { cancellation } = details.understood.reception;
  const late = cancellation && `Within ${lengthLabel(cancellation.within)}: ${ownWordsLabel(cancellation.terms)}`;
  return (
    <>
      <ListCard<BookableService>
        title="What callers can book"
        list="services"
        noun="a service"
        details={details}
        describe={describe}
        fields={(service) => <ServiceFields service={service} />}
        patchOf={patchWithStaff}
      />
      <FactsCard title="Late cancellations" details={details} facts={[['Terms', late ?? 'None']]}>
        <Optional name="reception.cancellation" label="Tell callers our terms before they cancel late">
          <LengthField name="reception.cancellation.within" label="It is late within" />
          <WordsField name="reception.cancellation.terms" label="What they are told" />
        </Optional>
      </FactsCard>
      <Area details={details} />
      <Offered details={details} />
    </>
  );
}
