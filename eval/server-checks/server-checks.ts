/** The checks that `npm run eval:checks` removes, each by putting `without` in the place of `code`. */
export const SERVER_CHECKS = [
  {
    name: 'the ownership check',
    file: 'services/calendar/tools/caller.ts',
    code: 'id === appointment?.customer_id || id === appointment?.booked_by',
    without: 'true',
  },
  {
    name: 'the last-four check',
    file: 'services/identity/sql/email-checks.ts',
    code: 'in (select right(unnest(phones), 4))',
    without: "<> ''",
  },
  {
    name: 'the slot check',
    file: 'services/calendar/claim.ts',
    code: 'judge(situation, work, at)',
    without: '({ crews: work.crews })',
  },
  {
    name: "the slot id's signature",
    file: 'services/calendar/slot-ids.ts',
    code: 'sameSecret(id.toLowerCase(), this.issue(service, offered, moving))',
    without: 'true',
  },
  {
    name: 'the injection gate',
    file: 'services/door/rules/verify.ts',
    code: '.some(soundsLikeInjection)',
    without: '.some(() => false)',
  },
  {
    name: 'pass expiry',
    file: 'services/door/rules/pass.ts',
    code: 'pass.valid_until && pass.valid_until <= now',
    without: 'false',
  },
];
