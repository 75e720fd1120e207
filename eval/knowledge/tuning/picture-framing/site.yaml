name: Four Corners Frame Shop
timezone: America/New_York
reception:
  hours: { mon-fri: 10:00-18:00, sat: 10:00-16:00 }
  services:
    - { name: Design consultation, duration: 30m }
    - { name: Picture installation, duration: 60m }
  knowledge: [knowledge.md]
