# A made-up business, for its personas to ring.
name: Harbor Plumbing and Heating
languages: [en, es]
timezone: America/New_York
country: US
office_phone: "+17275550100"
reception:
  hours: { mon-fri: 08:00-17:00, sat: 09:00-13:00 }
  crews: [{ name: Mike, by_name: true }, { name: Andre, by_name: true }]
  services:
    - {
        name: Repair,
        said_as: { es: reparación },
        duration: 90m,
        buffer: 30m,
        step: 30m,
        needs_address: true,
        price: "$89 call-out, plus the repair as quoted on site",
        aliases: [leak, clog, service call],
        questions: ["What is the problem?"],
      }
    - {
        name: Maintenance,
        said_as: { es: mantenimiento },
        duration: 1h,
        buffer: 30m,
        step: 30m,
        needs_address: true,
        price: "$129",
        aliases: [tune-up, water heater flush],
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
    - { name: Office, said_as: { es: oficina }, handles: "Billing, warranty, complaints and anything else", sla: 4h }
    - {
        name: Emergency,
        said_as: { es: emergencias },
        handles: "Burst pipes, flooding, sewage backing up, and no heat for somebody frail",
        sla: 15m,
        phone: "+17275550199",
      }
  cancellation:
    {
      within: 24h,
      terms:
        {
          en: "Cancelling with less than 24 hours' notice costs $45.",
          es: "Cancelar con menos de 24 horas de aviso cuesta $45.",
        },
    }
  service_area: { zip: "33701", miles: 25 }
  knowledge: [knowledge.md]
