name: Two Rivers Moving
timezone: America/Chicago
reception:
  hours: { mon-sat: 07:00-18:00 }
  services:
    - { name: Home survey, duration: 45m, needs_address: true }
  knowledge: [moving.md]
