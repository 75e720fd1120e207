name: Wren & Lantern Portraits
timezone: America/New_York
reception:
  hours: { tue-fri: 10:00-18:00, sat: 09:00-15:00 }
  services:
    - { name: Family session, duration: 60m }
    - { name: Senior session, duration: 90m }
    - { name: Headshot, duration: 20m }
  knowledge: [knowledge.md]
