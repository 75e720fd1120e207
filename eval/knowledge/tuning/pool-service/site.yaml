name: Blue Heron Pool Care
timezone: America/Chicago
reception:
  hours: { mon-fri: 07:00-16:00 }
  services:
    - { name: On-site assessment, duration: 30m }
    - { name: Equipment repair, duration: 90m }
    - { name: Pool opening, duration: 120m }
  knowledge: [knowledge.txt]
