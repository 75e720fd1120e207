name: True Grain Hardwood Floors
timezone: America/Detroit
reception:
  hours: { mon-fri: 08:00-17:00, sat: 09:00-12:00 }
  services:
    - { name: In-home estimate, duration: 45m }
    - { name: Stain sample visit, duration: 60m }
  knowledge: [knowledge.txt]
