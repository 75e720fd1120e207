name: Tolliver Appliance Service
timezone: America/Indiana/Indianapolis
reception:
  hours: { mon-fri: 08:00-17:00, sat: 08:00-12:00 }
  services:
    - { name: Diagnostic visit, duration: 60m }
    - { name: Appliance installation, duration: 90m }
  knowledge: [knowledge.md]
