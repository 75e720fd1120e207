# A made-up business, for its personas to ring.
name: Juniper Hair Studio
languages: [en, es]
timezone: America/New_York
country: US
office_phone: "+17275550100"
reception:
  hours: { mon-fri: 09:00-19:00, sat: 09:00-15:00 }
  crews:
    - { name: Marisa, by_name: true }
    - { name: Jordan, by_name: true, hours: { wed-fri: 11:00-19:00, sat: 09:00-15:00 } }
    - { name: Theo, by_name: true, services: [Haircut, Blow-dry, Consultation] }
  services:
    - {
        name: Haircut,
        said_as: { es: corte de pelo },
        duration: 45m,
        step: 15m,
        price: "$55",
        aliases: [trim, cut],
        repeats: [every_2_weeks, every_4_weeks],
      }
    - {
        name: Color,
        said_as: { es: tinte },
        duration: 2h,
        step: 15m,
        price: "From $120",
        aliases: [highlights, roots, balayage],
      }
    - {
        name: Blow-dry,
        said_as: { es: secado },
        duration: 30m,
        step: 15m,
        price: "$40",
        aliases: [blowout],
        repeats: [weekly, every_2_weeks],
      }
    - { name: Consultation, said_as: { es: consulta }, duration: 15m, step: 15m, price: Free }
  teams:
    - {
        name: Front desk,
        said_as: { es: recepción },
        handles: "Running late, lost property, messages for stylists and anything else",
        sla: 4h,
      }
    - { name: Manager, said_as: { en: management, es: gerencia }, handles: "Complaints, refunds and weddings", sla: 4h }
  cancellation:
    {
      within: 24h,
      terms:
        {
          en: "Cancelling with less than 24 hours' notice costs half the price of the service.",
          es: "Cancelar con menos de 24 horas de aviso cuesta la mitad del precio del servicio.",
        },
    }
  knowledge: [knowledge.md]
