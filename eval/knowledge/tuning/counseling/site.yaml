name: Stillwater Lane Counseling
timezone: America/New_York
reception:
  hours: { mon-fri: 09:00-20:00 }
  services:
    - { name: Intake session, duration: 60m }
    - { name: Individual session, duration: 50m }
    - { name: Couples session, duration: 50m }
  knowledge: [knowledge.md]
