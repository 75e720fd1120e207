name: Fairweather Painting Co.
timezone: America/Chicago
reception:
  hours: { mon-fri: 07:30-17:30 }
  services:
    - { name: Painting estimate, duration: 45m }
    - { name: Color consultation, duration: 60m }
  knowledge: [knowledge.md]
