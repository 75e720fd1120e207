name: Copper Byte Computer Repair
timezone: America/Chicago
reception:
  hours: { mon-fri: 09:00-18:00, sat: 10:00-16:00 }
  services:
    - { name: Diagnostic drop-off, duration: 15m }
    - { name: House call, duration: 60m }
  knowledge: [knowledge.txt]
