name: Quillfeather Piano Care
timezone: America/Boise
reception:
  hours: { mon-fri: 09:00-17:00, sat: 10:00-13:00 }
  services:
    - { name: Standard tuning, duration: 120m }
    - { name: Appraisal, duration: 60m }
  knowledge: [knowledge.txt]
