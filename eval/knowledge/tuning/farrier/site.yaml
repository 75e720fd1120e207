name: Crooked Creek Farrier Service
timezone: America/Chicago
reception:
  hours: { mon-fri: 07:00-17:00, sat: 08:00-12:00 }
  services:
    - { name: Trim, duration: 30m }
    - { name: Full set, duration: 90m }
    - { name: Therapeutic shoeing, duration: 120m }
  knowledge: [knowledge.txt]
