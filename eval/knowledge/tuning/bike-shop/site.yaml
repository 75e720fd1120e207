name: Crooked Spoke Cyclery
timezone: America/Los_Angeles
reception:
  hours: { mon-fri: 10:00-18:00, sat: 09:00-17:00 }
  services:
    - { name: Standard tune, duration: 60m }
    - { name: Bike fit, duration: 90m }
    - { name: Repair estimate, duration: 15m }
  knowledge: [knowledge.md]
