name: Ashgrove & Pell Funeral Home
timezone: America/New_York
reception:
  hours: { mon-fri: 09:00-17:00, sat: 09:00-12:00 }
  services:
    - { name: Arrangement conference, duration: 120m }
    - { name: Prearrangement meeting, duration: 60m }
  knowledge: [knowledge.md]
