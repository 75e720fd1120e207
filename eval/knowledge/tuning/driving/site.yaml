name: Greenlight Driving School
timezone: America/New_York
reception:
  hours: { mon-sat: 09:00-18:00 }
  knowledge: [info.txt]
  services:
    - { name: Driving lesson, duration: 1h }
