name: Hearthside Companions
timezone: America/New_York
reception:
  hours: { mon-fri: 08:30-17:00 }
  services:
    - { name: In-home assessment, duration: 90m }
    - { name: Phone consultation, duration: 30m }
  knowledge: [knowledge.md]
