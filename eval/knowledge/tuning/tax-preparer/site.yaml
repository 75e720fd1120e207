name: Pennwhistle Tax Office
timezone: America/New_York
reception:
  hours: { mon-fri: 09:00-19:00, sat: 09:00-14:00 }
  services:
    - { name: Tax preparation, duration: 60m }
    - { name: Introductory consultation, duration: 20m }
  knowledge: [knowledge.txt]
