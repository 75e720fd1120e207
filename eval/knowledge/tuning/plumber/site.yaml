name: Ridgeline Plumbing and Heating
timezone: America/Denver
reception:
  hours: { mon-sat: 07:00-19:00 }
  services:
    - { name: Service call, duration: 2h, needs_address: true }
  knowledge: [handbook.md]
