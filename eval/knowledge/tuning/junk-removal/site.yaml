name: Two Mules Hauling
timezone: America/New_York
reception:
  hours: { mon-sat: 07:00-18:00 }
  services:
    - { name: Junk pickup, duration: 60m }
    - { name: Cleanout estimate, duration: 30m }
  knowledge: [knowledge.md]
