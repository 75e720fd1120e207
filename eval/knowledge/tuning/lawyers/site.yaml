name: Okafor and Pike
timezone: America/New_York
reception:
  hours: { mon-fri: 08:00-18:00 }
  services:
    - { name: Consultation, duration: 1h }
  knowledge: [firm.md]
