name: Juniper Row Salon
timezone: America/Los_Angeles
reception:
  hours: { mon-fri: 09:00-19:00, sat: 09:00-16:00 }
  services:
    - { name: Haircut, duration: 60m }
    - { name: Root touch-up, duration: 90m }
    - { name: Balayage, duration: 240m }
  knowledge: [knowledge.md]
