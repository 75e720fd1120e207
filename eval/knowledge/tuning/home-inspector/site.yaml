name: Plumb Line Home Inspections
timezone: America/Chicago
reception:
  hours: { mon-sat: 08:00-18:00 }
  services:
    - { name: Home inspection, duration: 180m }
    - { name: Re-inspection, duration: 60m }
  knowledge: [knowledge.md]
