name: Tack & Twine Upholstery
timezone: America/Chicago
reception:
  hours: { mon-fri: 08:00-16:30, sat: 09:00-12:00 }
  services:
    - { name: Estimate, duration: 30m }
    - { name: Fabric consultation, duration: 45m }
    - { name: Furniture pickup, duration: 60m }
  knowledge: [knowledge.txt]
