name: Castillo Auto Care
timezone: America/Phoenix
reception:
  hours: { mon-fri: 07:00-17:00, sat: 08:00-13:00 }
  services:
    - { name: Oil change, duration: 45m }
    - { name: Diagnosis, duration: 1h }
  knowledge: [garage.md]
