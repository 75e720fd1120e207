name: Middle C Piano Service
timezone: America/New_York
reception:
  hours: { mon-fri: 09:00-17:00 }
  services:
    - { name: Standard tuning, duration: 120m }
    - { name: Pre-purchase inspection, duration: 60m }
    - { name: Repair visit, duration: 90m }
  knowledge: [knowledge.txt]
