# A made-up business, for its personas to ring.
name: Bayside Family Dental
languages: [en, es]
timezone: America/New_York
country: US
office_phone: "+17275550100"
email: { smtp_url: "${SMTP_URL}", from: desk@example.com }
reception:
  identity: code
  hours: { mon-fri: 08:00-17:00 }
  crews:
    - { name: Dr. Patel, by_name: true }
    - { name: Dr. Alvarez, by_name: true, hours: { tue-thu: 08:00-17:00 } }
  services:
    - {
        name: New patient visit,
        said_as: { es: paciente nuevo },
        duration: 1h,
        step: 30m,
        for: new,
        price: "$149 without insurance",
        aliases: [first visit],
      }
    - {
        name: Check-up,
        said_as: { es: revisión },
        duration: 30m,
        step: 30m,
        for: existing,
        price: "$110 without insurance",
        aliases: [cleaning, exam],
      }
    - { name: Follow-up, said_as: { es: seguimiento }, duration: 30m, step: 30m, for: existing }
  teams:
    - {
        name: Front desk,
        said_as: { es: recepción },
        handles: "Billing, insurance, records and anything else",
        sla: 4h,
      }
    - {
        name: Clinical team,
        said_as: { es: atención clínica },
        handles: "Pain, medication and questions about treatment",
        sla: 1h,
      }
  cancellation:
    {
      within: 24h,
      terms:
        {
          en: "Cancelling with less than 24 hours' notice costs $50.",
          es: "Cancelar con menos de 24 horas de aviso cuesta $50.",
        },
    }
  knowledge: [knowledge.md]
