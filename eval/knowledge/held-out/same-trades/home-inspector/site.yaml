name: Plumb & Level Home Inspections
timezone: America/New_York
reception:
  hours: { mon-fri: 08:00-18:00, sat: 09:00-15:00 }
  services:
    - { name: Home inspection, duration: 180m }
    - { name: Re-inspection, duration: 60m }
  knowledge: [knowledge.md]
