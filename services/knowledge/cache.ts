import { LRUCache } from 'lru-cache';
import type { Site } from '#libs/config/site.ts';
import { receptionOf } from '#libs/config/sites.ts';
import type { Context } from '#libs/service/context.ts';
import { type Day, localTime } from '#libs/time/zone.ts';
import { SiteKnowledge } from './site-knowledge.ts';
import { answersVersion, listAnswers } from './sql/questions.ts';

interface Cached {
  site: Site;
  version: number;
  today: Day;
  knowledge: SiteKnowledge;
}

// In characters. An index takes about twenty bytes for each.
const MOST_KEPT = 3_000_000;

/** Each site's knowledge, made again when its settings, the owner's answers or the date change. */
export class KnowledgeCache {
  readonly #sites = new LRUCache<string, Cached>({
    maxSize: MOST_KEPT,
    sizeCalculation: ({ knowledge }) => Math.min(knowledge.size + 1000, MOST_KEPT),
  });

  async of({ site, sql, now }: Context): Promise<SiteKnowledge> {
    const version = await answersVersion(sql, site.id);
    const today = localTime(now, site.timezone).day;
    const last = this.#sites.get(site.id);
    if (last?.site === site && last.version === version && last.today === today) return last.knowledge;

    const knowledge = new SiteKnowledge(receptionOf(site), version > 0 ? await listAnswers(sql, site.id) : [], today);
    this.#sites.set(site.id, { site, version, today, knowledge });
    return knowledge;
  }
}
