name: Larkfield Foot & Ankle
timezone: America/New_York
reception:
  hours: { mon-fri: 08:00-17:00 }
  services:
    - { name: New patient exam, duration: 45m }
    - { name: Follow-up, duration: 20m }
    - { name: Routine foot care, duration: 30m }
  knowledge: [knowledge.md]
