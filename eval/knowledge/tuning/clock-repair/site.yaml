name: The Escapement
timezone: America/New_York
reception:
  hours: { mon-fri: 09:30-17:30, sat: 10:00-14:00 }
  services:
    - { name: Counter estimate, duration: 20m }
    - { name: House call, duration: 90m }
    - { name: Appraisal, duration: 30m }
  knowledge: [knowledge.txt]
