name: Brandvold Heating & Air
timezone: America/Chicago
reception:
  hours: { mon-fri: 07:30-17:00, sat: 08:00-12:00 }
  services:
    - { name: Diagnostic visit, duration: 60m }
    - { name: Seasonal tune-up, duration: 60m }
    - { name: Replacement estimate, duration: 90m }
  knowledge: [knowledge.md]
