name: Lone Oak Pest Control
timezone: America/Chicago
reception:
  hours: { mon-fri: 07:30-17:30, sat: 08:00-12:00 }
  knowledge: [office.md]
  services:
    - { name: Pest treatment, duration: 1h }
    - { name: Termite inspection, duration: 1h }
