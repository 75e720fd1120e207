import type { Mapping } from '#libs/config/mapping.ts';
import type { Reception, Site } from '#libs/config/site.ts';
import type { Reply } from '../../lib/api.ts';

/** The settings as they are written, which a form changes, and as they are understood, which it shows. */
export interface Details extends Omit<Reply<'GET settings/details'>, 'understood'> {
  understood: Mapping &
    Pick<Site, 'name' | 'timezone' | 'languages' | 'office_phone' | 'owner_notices' | 'texts' | 'door'> & {
      reception: Reception;
    };
}

/** What each page of the settings is given. */
export interface TopicProps {
  details: Details;
}
