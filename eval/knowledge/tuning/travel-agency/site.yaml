name: Far Porch Travel
timezone: America/New_York
reception:
  hours: { mon-fri: 09:00-17:30, sat: 10:00-13:00 }
  services:
    - { name: Trip consultation, duration: 60m }
    - { name: Document review, duration: 30m }
  knowledge: [knowledge.md]
