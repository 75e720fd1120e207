name: Sugar Finch Cake Studio
timezone: America/Los_Angeles
reception:
  hours: { mon-fri: 10:00-17:00, sat: 09:00-12:00 }
  services:
    - { name: Tasting and consultation, duration: 60m }
    - { name: Design follow-up, duration: 30m }
    - { name: Order pickup, duration: 15m }
  knowledge: [knowledge.txt]
