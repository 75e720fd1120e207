name: The Silver Thimble
timezone: America/New_York
reception:
  hours: { mon-fri: 10:00-18:00, sat: 10:00-15:00 }
  services:
    - { name: Suit fitting, duration: 30m }
    - { name: Bridal fitting, duration: 60m }
  knowledge: [knowledge.md]
