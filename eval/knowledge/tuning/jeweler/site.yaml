name: Ostrander & Daughter, Goldsmiths
timezone: America/Los_Angeles
reception:
  hours: { mon-fri: 10:00-17:30, sat: 10:00-15:00 }
  services:
    - { name: Design consultation, duration: 60m }
    - { name: Appraisal, duration: 45m }
  knowledge: [knowledge.md]
