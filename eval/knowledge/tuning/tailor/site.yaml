name: Thimble and Thread Tailoring
timezone: America/New_York
reception:
  hours: { mon-fri: 09:30-18:00, sat: 10:00-15:00 }
  services:
    - { name: Bridal fitting, duration: 60m }
    - { name: Custom suit consultation, duration: 45m }
  knowledge: [knowledge.md]
