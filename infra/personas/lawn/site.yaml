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
        said_as: { es: mantenimiento del jardín },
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
        said_as: { es: limpieza del jardín },
        duration: 3h,
        buffer: 30m,
        step: 30m,
        needs_address: true,
        price: "From $240",
        terms:
          { en: "The crew confirms the price before starting.", es: "El equipo confirma el precio antes de empezar." },
        aliases: [yard clean-up, leaf removal],
      }
    - {
        name: Estimate,
        said_as: { es: presupuesto },
        duration: 30m,
        buffer: 30m,
        step: 30m,
        needs_address: true,
        price: Free,
        aliases: [quote],
      }
  teams:
    - { name: Office, said_as: { es: oficina }, handles: "Billing, scheduling problems and anything else", sla: 4h }
    - {
        name: Owner,
        said_as: { en: management, es: dirección },
        handles: "Complaints, damage and commercial contracts",
        sla: 4h,
      }
  cancellation:
    {
      within: 24h,
      terms:
        {
          en: "Cancelling with less than 24 hours' notice costs $25.",
          es: "Cancelar con menos de 24 horas de aviso cuesta $25.",
        },
    }
  service_area: { zip: "33701", miles: 25 }
  knowledge: [knowledge.md]
