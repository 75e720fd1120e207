name: Juniper Nail Bar
timezone: America/Los_Angeles
reception:
  hours: { mon-fri: 10:00-19:00, sat: 09:00-18:00 }
  services:
    - { name: Gel manicure, duration: 45m }
    - { name: Classic pedicure, duration: 45m }
    - { name: Acrylic full set, duration: 90m }
  knowledge: [knowledge.txt]
