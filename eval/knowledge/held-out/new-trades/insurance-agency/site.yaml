name: Halverstad Insurance Agency
timezone: America/Chicago
reception:
  hours: { mon-fri: 08:30-17:00 }
  services:
    - { name: New client quote, duration: 45m }
    - { name: Policy review, duration: 30m }
    - { name: Medicare consultation, duration: 60m }
  knowledge: [knowledge.txt]
