# A fictional business. The folder's name is the site's id.
name: GreenScape Landscaping
timezone: America/New_York
country: US
office_phone: "+17275550100"

reception:
  assistant_name: Sophie
  hours: # for appointments; the phone is answered at all hours
    mon-fri: 08:00-18:00
    sat: 09:00-14:00
  closed: [2027-07-05]
  crews: 1
  notice: 1h
  horizon: 60d
  services:
    - { name: Lawn maintenance, said_as: { es: mantenimiento del césped }, duration: 2h, needs_address: true }
    - {
        name: Irrigation estimate,
        said_as: { es: presupuesto de riego },
        duration: 1h,
        buffer: 30m,
        needs_address: true,
      }
    - { name: Design call, said_as: { es: asesoría de diseño }, duration: 30m }
  service_area: { zip: "33701", miles: 35 }
  knowledge: [knowledge.md]
  on_call: "+17275550109" # paged by text for urgent callbacks, at any hour
  teams: # the first takes whatever fits no other
    - { name: operations, said_as: { es: operaciones }, handles: "billing, complaints and scheduling", sla: 4h }
    - {
        name: commercial,
        said_as: { es: proyectos comerciales },
        handles: "jobs over $25,000",
        sla: 2h,
        phone: "+17275550101",
        hours: { mon-fri: 09:00-17:00 },
      }
    - {
        name: field,
        said_as: { es: campo },
        handles: "a crew on site, damage and work in progress",
        sla: 1h,
        phone: "+17275550102",
      }
