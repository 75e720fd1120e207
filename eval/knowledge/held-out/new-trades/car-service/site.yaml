name: Blue Heron Car Service
timezone: America/Los_Angeles
reception:
  hours: { mon-fri: 07:00-19:00, sat: 08:00-16:00 }
  services:
    - { name: Airport transfer, duration: 60m }
    - { name: Hourly charter, duration: 180m }
    - { name: Vineyard day, duration: 360m }
  knowledge: [knowledge.txt]
