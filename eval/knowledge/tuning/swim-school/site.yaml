name: Otter Cove Swim School
timezone: America/Denver
reception:
  hours: { mon-fri: 09:00-19:00, sat: 08:00-13:00 }
  services:
    - { name: Trial lesson, duration: 30m }
    - { name: Private lesson, duration: 30m }
    - { name: Skills assessment, duration: 10m }
  knowledge: [knowledge.md]
