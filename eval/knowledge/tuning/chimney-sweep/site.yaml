name: Old Ridge Chimney Company
timezone: America/New_York
reception:
  hours: { mon-fri: 08:00-16:30 }
  services:
    - { name: Chimney sweep, duration: 90m }
    - { name: Camera inspection, duration: 120m }
  knowledge: [knowledge.md]
