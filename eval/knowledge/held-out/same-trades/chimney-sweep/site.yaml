name: Old Kettle Chimney Company
timezone: America/New_York
reception:
  hours: { mon-fri: 07:30-16:30, sat: 08:00-12:00 }
  services:
    - { name: Chimney sweep, duration: 90m }
    - { name: Level 2 inspection, duration: 120m }
  knowledge: [knowledge.txt]
