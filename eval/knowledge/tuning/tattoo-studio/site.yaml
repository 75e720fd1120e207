name: Iron Finch Tattoo
timezone: America/Denver
reception:
  hours: { tue-sat: 12:00-20:00 }
  services:
    - { name: Design consultation, duration: 30m }
    - { name: Tattoo session, duration: 180m }
    - { name: Piercing, duration: 30m }
  knowledge: [knowledge.md]
