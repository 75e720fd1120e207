name: Cottonwood Family Eye Care
timezone: America/Denver
reception:
  hours: { mon-fri: 08:30-17:30, sat: 09:00-13:00 }
  services:
    - { name: Comprehensive exam, duration: 60m }
    - { name: Contact lens fitting, duration: 45m }
  knowledge: [knowledge.md]
