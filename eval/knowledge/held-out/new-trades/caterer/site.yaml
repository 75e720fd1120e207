name: Second Helping Catering
timezone: America/Chicago
reception:
  hours: { mon-fri: 09:00-17:00, sat: 10:00-14:00 }
  services:
    - { name: Event consultation, duration: 45m }
    - { name: Tasting, duration: 60m }
    - { name: Venue walk-through, duration: 45m }
  knowledge: [knowledge.md]
