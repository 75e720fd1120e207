name: Northgate Physical Therapy
timezone: America/Los_Angeles
reception:
  hours: { mon-thu: 07:00-19:00, fri: 07:00-15:00 }
  services:
    - { name: Initial evaluation, duration: 1h }
    - { name: Follow-up, duration: 45m }
  knowledge: [patients.md]
