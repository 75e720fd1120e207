name: Brandvold Appliance Service
timezone: America/Chicago
reception:
  hours: { mon-fri: 08:00-17:00, sat: 09:00-13:00 }
  services:
    - { name: Diagnostic visit, duration: 60m }
    - { name: Appliance installation, duration: 120m }
  knowledge: [knowledge.md]
