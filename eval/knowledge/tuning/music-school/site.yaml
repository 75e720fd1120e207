name: Maple Row Music School
timezone: America/Detroit
reception:
  hours: { mon-fri: 12:00-20:00, sat: 09:00-15:00 }
  services:
    - { name: Trial lesson, duration: 30m }
    - { name: Private lesson, duration: 45m }
  knowledge: [knowledge.md]
