name: True Meridian Land Surveying
timezone: America/Chicago
reception:
  hours: { mon-fri: 08:00-17:00 }
  services:
    - { name: Project consultation, duration: 30m }
    - { name: Site visit, duration: 60m }
    - { name: Line staking, duration: 180m }
  knowledge: [knowledge.md]
