# A made-up business, for its personas to ring.
name: Pelican Lawn Care
languages: [en, es]
timezone: America/New_York
country: US
office_phone: "+17275550100"
reception:
  hours: { mon-fri: 08:00-17:00, sat: 09:00-13:00 }
  crews: [{ name: Green crew }, { name: Blue crew }]
  services:
    - {
        name: Regular visit,
        duration: 1h,
        buffer: 30m,
        step: 30m,
        needs_address: true,
        repeats: [weekly, every_2_weeks, every_4_weeks],
        price: "$55 up to a quarter acre",
        aliases: [mow, cut, lawn service],
        questions: ["Is there a locked gate or a dog in the yard?"],
      }
    - {
        name: One-time clean-up,
        duration: 3h,
        buffer: 30m,
        step: 30m,
        needs_address: true,
        price: "From $240",
        terms: "The crew confirms the price before starting.",
        aliases: [yard clean-up, leaf removal],
      }
    - { name: Estimate, duration: 30m, buffer: 30m, step: 30m, needs_address: true, price: Free, aliases: [quote] }
  teams:
    - { name: Office, handles: "Billing, scheduling problems and anything else", sla: 4h }
    - { name: Owner, handles: "Complaints, damage and commercial contracts", sla: 4h }
  cancellation: { within: 24h, terms: "Cancelling with less than 24 hours' notice costs $25." }
  service_area: { zip: "33701", miles: 25 }
  knowledge: [knowledge.md]
