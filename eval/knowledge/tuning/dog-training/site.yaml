name: Good Company Dog School
timezone: America/Denver
reception:
  hours: { mon-fri: 10:00-20:00, sat: 09:00-14:00 }
  services:
    - { name: Individual session, duration: 60m }
    - { name: Behavior consultation, duration: 90m }
  knowledge: [knowledge.md]
