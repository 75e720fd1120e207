name: Ironworks Fitness
timezone: America/New_York
reception:
  hours: { mon-fri: 08:00-18:00 }
  services:
    - { name: Tour, duration: 1h }
  knowledge: [members.md]
