name: Tall Timber Tree Care
timezone: America/Chicago
reception:
  hours: { mon-fri: 07:30-17:00, sat: 08:00-12:00 }
  services:
    - { name: Estimate visit, duration: 30m }
    - { name: Tree health assessment, duration: 60m }
  knowledge: [knowledge.md]
